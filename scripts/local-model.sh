#!/usr/bin/env bash
# Serves a small real model on loopback with llama.cpp, for `npm run test:live` and bench/healing.
#
#   scripts/local-model.sh               serve until interrupted
#   scripts/local-model.sh COMMAND...    run COMMAND with LOOPWRIGHT_MODEL set, then stop the server
#
# MODEL is a SmolLM2 repository on huggingface.co or the path of a .gguf file. PORT defaults to a free one, and
# THREADS to llama.cpp's choice. Downloads are kept in LOOPWRIGHT_CACHE.
set -euo pipefail

model=${MODEL:-HuggingFaceTB/SmolLM2-360M-Instruct}
cache=${LOOPWRIGHT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/loopwright}
name=$(basename "$model" .gguf)
mkdir -p "$cache"

fail() {
  echo "local-model: $*" >&2
  exit 1
}

server=$(command -v llama-server || echo "$cache/llama.cpp/bin/llama-server")
if [[ ! -x $server ]]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "llama-server is not on PATH. Install llama.cpp, or micromamba, with which this script installs it."
  "$conda" create -q -y -p "$cache/llama.cpp" --override-channels -c conda-forge 'llama.cpp=*=cpu*' >&2
fi

weights=$cache/$name-q8_0.gguf
template=(--jinja --chat-template-file "$(dirname "$0")/local-model.jinja")
if [[ $model == *.gguf ]]; then
  weights=$model
  template=(--jinja)
fi
if [[ ! -f $weights ]]; then
  [[ $model == *.gguf ]] && fail "there is no file $model."
  work=$cache/$name
  echo "Downloading and converting $model, once." >&2
  for file in config.json tokenizer.json tokenizer_config.json model.safetensors; do
    curl -fsSL --retry 3 --create-dirs -o "$work/$file" "https://huggingface.co/$model/resolve/main/$file" ||
      fail "could not download $file of $model. Set MODEL to another SmolLM2 repository or to a .gguf file."
  done
  python3 -m venv "$work/venv"
  "$work/venv/bin/pip" install -q --disable-pip-version-check 'gguf==0.19.0' >&2
  "$work/venv/bin/python" "$(dirname "$0")/local-model.py" "$work" "$work/model.gguf"
  mv "$work/model.gguf" "$weights"
  rm -r "$work"
fi

port=${PORT:-$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')}
log=$cache/server-$port.log
"$server" --model "$weights" --alias "$name" --host 127.0.0.1 --port "$port" "${template[@]}" \
  --ctx-size 8192 --parallel 1 --threads "${THREADS:--1}" >"$log" 2>&1 &
pid=$!
trap 'kill "$pid" 2>/dev/null || true' EXIT
until grep -qs 'listening' "$log" && curl -fs --noproxy '*' -o /dev/null "http://127.0.0.1:$port/health"; do
  kill -0 "$pid" 2>/dev/null || fail "llama-server stopped: $(tail -n 5 "$log")"
  sleep 0.5
done

export LOOPWRIGHT_MODEL="http://127.0.0.1:$port/v1#$name"
if (($#)); then
  "$@"
else
  echo "export LOOPWRIGHT_MODEL='$LOOPWRIGHT_MODEL'"
  wait "$pid"
fi
