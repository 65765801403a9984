// One call to a served model, and the only place where it is sent again: after a wait when the failure may pass, or
// at once without the feature that the server refused.
import { setTimeout as sleep } from "node:timers/promises";
import { resettable } from "./deltas.ts";
import { ModelError } from "./error.ts";
import type { ModelOptions } from "./options.ts";
import { findKey, type Target } from "./providers/target.ts";
import { chooseFormat } from "./schema/format.ts";
import { checkSettings, mergeSettings } from "./settings.ts";
import type { ModelReply, ModelRequest, ModelUsage } from "./types.ts";
import { addUsage } from "./usage.ts";
import { chat } from "./wire/chat.ts";
import { Fault } from "./wire/fault.ts";
import { post } from "./wire/http.ts";
import { responses } from "./wire/responses.ts";
import type { Call } from "./wire/types.ts";

interface Connection {
  target: Target;
  options: ModelOptions;
  /** The features that this server is known to refuse. */
  refused: Set<string>;
}

const MAX_REMEMBERED = 1000;

export async function complete(connection: Connection, request: ModelRequest): Promise<ModelReply> {
  const { target, options, refused } = connection;
  const { maxRetries = 3, retryDelayMs = 500, maxRetryDelayMs = 60_000 } = options;
  const { signal } = request;
  checkSettings(request.settings);
  const key = findKey(target, options.apiKey);
  const settings = mergeSettings(target.settings, request.settings);
  const wire = target.api === "responses" ? responses : chat;
  const deltas = resettable(request.onDelta);
  // Only a reply without a feature proves that the feature was the trouble.
  const suspects = new Set<string>();
  const avoids = (feature: string) => refused.has(feature) || suspects.has(feature);
  let usage: ModelUsage = {};
  let retries = 0;

  for (;;) {
    signal?.throwIfAborted();
    const format = chooseFormat(target, request, avoids);
    const call: Call = { target, messages: format.messages, tools: request.tools ?? [], settings, format, avoids };
    const body = { ...wire.write(call), ...settings.extra };
    const reader = wire.reader(call, deltas.send);
    usage = addUsage(usage, { requests: 1 });
    try {
      for await (const event of post({ target, options, key, path: wire.path, body, signal })) {
        reader.read(event);
        // The rest may have arrived already, and must not be delivered.
        signal?.throwIfAborted();
      }
      const reply = reader.finish();
      for (const feature of suspects) if (refused.size < MAX_REMEMBERED) refused.add(feature);
      return { ...format.restore(reply), usage: addUsage(usage, reader.usage()) };
    } catch (fault) {
      signal?.throwIfAborted();
      if (!(fault instanceof Fault)) throw fault;
      usage = addUsage(usage, reader.usage());
      deltas.reset();
      // The server's own check rejected the answer. The caller's check says more, and can have it healed.
      if (fault.rejectedAnswer) {
        return {
          ...format.restore({ message: { role: "assistant", content: fault.rejectedAnswer }, finish: "stop" }),
          usage,
        };
      }
      const feature = fault.namedField(body) ?? format.blame(fault);
      if (feature && !suspects.has(feature)) suspects.add(feature);
      else if (fault.passing && retries < maxRetries) {
        const backoff = retryDelayMs * 2 ** retries++ * (0.75 + Math.random() / 2);
        await sleep(Math.min(fault.retryAfterMs ?? backoff, maxRetryDelayMs), undefined, { signal }).catch(() => {});
      } else throw explain(fault, target, key, usage);
    }
  }
}

function explain(fault: Fault, target: Target, key: string | undefined, usage: ModelUsage): ModelError {
  const { status } = fault;
  const tries = usage.requests === 1 ? "" : ` after ${usage.requests} requests`;
  // Some servers quote the key that they refuse. A very short one is a placeholder, and may be any word.
  const said = key && key.length >= 8 ? fault.message.replaceAll(key, "[key]") : fault.message;
  const what = `${target.provider}/${target.name} failed${tries}: ${status ? `HTTP ${status}: ` : ""}${said}`;
  const message = `${what.replace(/\.?$/, ".")} ${advise(fault, target, key)}`.trim();
  return new ModelError(fault.filtered ? "refused" : "provider_error", message, { status, usage, cause: fault.cause });
}

function advise(
  { status, unreached, outOfCredit, tooLong }: Fault,
  { baseUrl, keyEnv }: Target,
  key: string | undefined,
): string {
  const place = baseUrl.split("?")[0];
  if (unreached) return `Check that a server is running at ${place}.`;
  if (outOfCredit) return "Check the account's balance and quota.";
  if (tooLong) return "Send less, or use a model or server with a larger context.";
  if (status === 404) return `Check the model's name, and that ${place} is the root of an OpenAI-compatible API.`;
  if (status !== 401 && status !== 403) return "";
  if (key) return `Check the key${keyEnv ? ` (${keyEnv})` : ""}.`;
  return `No key was sent. ${keyEnv ? `Set ${keyEnv}.` : 'Give model() an apiKey, or name a variable as "api-key-env" in providers.json.'}`;
}
