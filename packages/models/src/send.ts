// One call to a model: it waits for its turn, sends the request, and prices it. This is the only place where a request
// is sent again, either after a wait or without a feature that the server refused.
import { setTimeout as sleep } from "node:timers/promises";
import { addUsage } from "@loopwright/engine";
import { resettable } from "./deltas.ts";
import type { Endpoint, PreparedRequest } from "./endpoint.ts";
import { ModelError } from "./error.ts";
import { RequestFailure } from "./failure.ts";
import { describeMedia } from "./files.ts";
import { estimateTokens, type Limiter, type Ticket } from "./limits/limiter.ts";
import type { ModelOptions } from "./options.ts";
import { type Pricing, warnIfCostIsPartial } from "./prices.ts";
import { chooseFormat } from "./schema/format.ts";
import { checkSettings, mergeSettings } from "./settings.ts";
import { forProviders } from "./tools/schema.ts";
import type { ModelReply, ModelRequest, ModelUsage, Settings } from "./types.ts";
import { warnOnce } from "./warn.ts";

/** All that the calls of one model share. */
export interface Connection {
  id: string;
  endpoint: Endpoint;
  options: ModelOptions;
  settings: Settings;
  limiter: Limiter;
  pricing: Pricing | undefined;
  /** The features that this server is known to refuse. */
  refused: Set<string>;
}

const MAX_REMEMBERED = 1000;

/** How many 429s a call may meet without using up a retry, while the server is answering other calls. */
const MAX_FREE_RETRIES = 10;

export async function send(connection: Connection, request: ModelRequest): Promise<ModelReply> {
  checkSettings(request.settings);
  const ticket = connection.limiter.join();
  try {
    return await sendWithRetries(connection, request, ticket);
  } finally {
    ticket.leave();
  }
}

async function sendWithRetries(connection: Connection, request: ModelRequest, ticket: Ticket): Promise<ModelReply> {
  const { id, endpoint, options, limiter, pricing, refused } = connection;
  const { maxRetries = 3, retryDelayMs = 500, maxRetryDelayMs = 60_000 } = options;
  const { signal, schema, logprobs = false, onDownload } = request;
  const settings = mergeSettings(connection.settings, request.settings);
  const tools = request.tools?.map((tool) => ({ ...tool, parameters: forProviders(tool.parameters) })) ?? [];
  const deltas = resettable(request.onDelta);
  // Features that this call does without. They are remembered only once a reply proves that they were the cause.
  const suspects = new Set<string>();
  const avoids = (feature: string) => refused.has(feature) || suspects.has(feature);
  let usage: ModelUsage = {};
  let retries = 0;
  let freeRetries = 0;

  for (;;) {
    signal?.throwIfAborted();
    const earlier = addUsage(usage, { requests: 1 });
    let tokens: ModelUsage = {};
    const onUsage = (stated: ModelUsage) => {
      tokens = stated;
      usage = addUsage(earlier, { ...stated, costUsd: pricing?.(stated) });
      request.onUsage?.(usage);
    };
    const format = chooseFormat(endpoint, request, avoids);
    const { messages } = format;
    const sent = avoids("temperature") ? { ...settings, temperature: undefined } : settings;
    const listeners = { onDelta: deltas.send, onUsage, onDownload };
    const call = { messages, tools, schema, settings: sent, format, logprobs, avoids, signal, ...listeners };
    const prepared = endpoint.prepare(call);

    await ticket.waitForTurn(() => estimateTokens(call), signal);
    signal?.throwIfAborted();
    onUsage({});
    try {
      const reply = await prepared.send();
      warnIfCostIsPartial(id, pricing);
      ticket.finish({ answered: true, tokens: tokens.totalTokens });
      for (const feature of suspects) if (refused.size < MAX_REMEMBERED) refused.add(feature);
      if (suspects.has("temperature")) warnOnce(`${id} refuses settings.temperature, so it is called without it.`);
      return { ...format.restore(reply), usage };
    } catch (failure) {
      signal?.throwIfAborted();
      if (!(failure instanceof RequestFailure)) throw failure;
      const limited = failure.reason === "rate_limit";
      ticket.finish({ answered: false, limited, tokens: tokens.totalTokens });
      deltas.reset();
      // The server's own check rejected the answer. The caller's check says more, and can have it healed.
      if (failure.rejectedAnswer) {
        const message = { role: "assistant", content: failure.rejectedAnswer } as const;
        return { ...format.restore({ message, finish: "stop" }), usage };
      }
      const feature =
        prepared.refusedFeature?.(failure) ?? refusedSetting(failure, sent) ?? format.refusedFeature(failure);
      if (feature && !suspects.has(feature)) {
        suspects.add(feature);
        continue;
      }

      const backoff = retryDelayMs * 2 ** (retries + freeRetries) * (0.75 + Math.random() / 2);
      const waitMs = Math.min(failure.retryAfterMs ?? backoff, maxRetryDelayMs);
      if (limited && maxRetries > 0 && freeRetries < MAX_FREE_RETRIES && limiter.isServing()) freeRetries++;
      else if (failure.retryable && retries < maxRetries) retries++;
      else throw toModelError(failure, id, prepared, request, usage);
      if (limited) ticket.holdEveryone(waitMs, Math.min(retryDelayMs, maxRetryDelayMs));
      else await sleep(waitMs, undefined, { signal }).catch(() => {});
    }
  }
}

function refusedSetting({ badRequest, message }: RequestFailure, { temperature }: Settings): string | undefined {
  const refused = /temperature/i.test(message) && /unsupported|not support|deprecated/i.test(message);
  return badRequest && refused && temperature !== undefined ? "temperature" : undefined;
}

function toModelError(
  failure: RequestFailure,
  id: string,
  prepared: PreparedRequest,
  request: ModelRequest,
  usage: ModelUsage,
): ModelError {
  const { status, cause } = failure;
  const { secret } = prepared;
  const tries = usage.requests === 1 ? "" : ` after ${usage.requests} requests`;
  // Some servers quote the key that they refuse. A very short one is a placeholder, and may be any word.
  const text = secret && secret.length >= 8 ? failure.message.replaceAll(secret, "[key]") : failure.message;
  const what = `${id} failed${tries}: ${status ? `HTTP ${status}: ` : ""}${text}`;
  // The retries are used up and the limit is a daily one, so it will not end soon.
  const reason = failure.reason === "rate_limit" && /per.?day|daily/i.test(text) ? "quota" : failure.reason;
  const advice =
    failure.advice ??
    (reason ? undefined : mediaAdvice(failure, id, request)) ??
    prepared.advice?.(failure) ??
    (reason && ADVICE[reason]);
  const message = `${what.replace(/\.?$/, ".")} ${advice ?? ""}`.trim();
  return new ModelError(failure.filtered ? "refused" : "provider_error", message, { status, reason, usage, cause });
}

const ADVICE = {
  quota: "Check the account's balance and quota.",
  context: "Send less, or use a model or server with a larger context.",
  rate_limit: "Give model() a `limit` that the account allows, or raise maxRetries.",
  auth: "Check the key.",
};

/** Servers rarely say plainly that a model cannot read a file: most complain about the message's format. */
function mediaAdvice(failure: RequestFailure, id: string, { messages }: ModelRequest): string | undefined {
  const media = describeMedia(messages);
  const mayBeTheCause = failure.badRequest || /image|file|pdf|vision|modal/i.test(failure.message);
  if (media.length === 0 || failure.retryable || !mayBeTheCause) return undefined;
  return `The request holds ${media.join(" and ")}. Check that ${id} can read that.`;
}
