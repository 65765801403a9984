#!/usr/bin/env bash
# Serves a small real model with an Ollama of its own: on a free port, with its own folder of models.
#
#   scripts/local-ollama.sh               serve until interrupted
#   scripts/local-ollama.sh COMMAND...    run COMMAND with LOOPWRIGHT_MODEL set, then stop the server
#
# It serves the SmolLM2-360M of local-model.sh. CONTEXT is the context size in tokens (4,096 by default). PORT, THREADS
# and LOOPWRIGHT_CACHE are as in that script.
set -euo pipefail

here=$(dirname "$0")
cache=${LOOPWRIGHT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/loopwright}
weights=$cache/SmolLM2-360M-Instruct-q8_0.gguf
[[ -f $weights ]] || env -u MODEL -u PORT "$here/local-model.sh" true

fail() {
  echo "local-ollama: $*" >&2
  exit 1
}

ollama=$(command -v ollama || echo "$cache/ollama/bin/ollama")
if [[ ! -x $ollama ]]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "ollama is not on PATH. Install it, or micromamba, with which this script installs it."
  "$conda" create -q -y -p "$cache/ollama" --override-channels -c conda-forge 'ollama=*=cpu*' >&2
fi

port=${PORT:-$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')}
work=$(mktemp -d)
export OLLAMA_HOST=127.0.0.1:$port
# Ollama writes a key pair under HOME.
HOME=$work OLLAMA_MODELS=$cache/ollama-models OLLAMA_NO_CLOUD=1 OLLAMA_CONTEXT_LENGTH=${CONTEXT:-4096} \
  "$ollama" serve >"$work/log" 2>&1 &
pid=$!
trap 'kill "$pid" 2>/dev/null || true; rm -r "$work"' EXIT
until grep -qs 'Listening' "$work/log" && curl -fs --noproxy '*' -o /dev/null "http://$OLLAMA_HOST/api/version"; do
  kill -0 "$pid" 2>/dev/null || fail "ollama stopped: $(tail -n 5 "$work/log")"
  sleep 0.5
done

{
  echo "FROM \"$weights\""
  echo "TEMPLATE \"\"\"$(cat "$here/local-ollama.tmpl")\"\"\""
  echo 'PARAMETER stop <|im_end|>'
  [[ -z ${THREADS:-} ]] || echo "PARAMETER num_thread $THREADS"
} >"$work/Modelfile"
"$ollama" create smollm2 -f "$work/Modelfile" 2>"$work/create" || fail "ollama create failed: $(tail -n 1 "$work/create")"

printf '{ "ollama": { "base-url": "http://%s" } }\n' "$OLLAMA_HOST" >"$work/providers.json"
export LOOPWRIGHT_PROVIDERS=$work/providers.json LOOPWRIGHT_MODEL=ollama/smollm2
if (($#)); then
  "$@"
else
  echo "export LOOPWRIGHT_PROVIDERS='$LOOPWRIGHT_PROVIDERS' LOOPWRIGHT_MODEL='$LOOPWRIGHT_MODEL'"
  wait "$pid"
fi
