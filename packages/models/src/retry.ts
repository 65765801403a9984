// One call to a model: it waits for its turn, sends the request, and prices it. This is the only place where a request
// is sent again.
import { addUsage } from "@loopwright/engine";
import { ModelError, type ModelErrorReason } from "./error.ts";
import { RequestFailure } from "./failure.ts";
import type { Limiter, Ticket } from "./limiter.ts";
import type { ModelOptions } from "./options.ts";
import { type Pricing, warnIfCostIsPartial } from "./prices.ts";
import type { ModelRequest, ModelUsage } from "./types.ts";

/** What the calls of one model share. */
export interface Sender {
  id: string;
  options: ModelOptions;
  limiter: Limiter;
  pricing: Pricing | undefined;
}

/** One request, ready to be sent. */
export interface Sendable<T> {
  /** A guess at what it will use, for `tokensPerMinute`. */
  tokens(): number;
  /** Rejects with a RequestFailure when the server fails. */
  send(): Promise<T>;
  /** Hears a failure first. It may give a result after all, or "again" to have a changed request sent at once. */
  recover?(failure: RequestFailure): { result: T } | "again" | undefined;
  /** What the user can do about a failure, in place of the usual advice for its reason. */
  advice?(failure: RequestFailure): string | undefined;
  /** The API key, so that errors can leave it out. */
  secret?: string | undefined;
}

type Caller = Pick<ModelRequest, "signal" | "onUsage">;

/** Makes the next request. `onUsage` hears its token counts, each time that the server states them. */
type Prepare<T> = (onUsage: (stated: ModelUsage) => void) => Sendable<T>;

/** How many 429s a call may meet without using up a retry, while the server is answering other calls. */
const MAX_FREE_RETRIES = 10;

export async function withRetries<T>(sender: Sender, caller: Caller, prepare: Prepare<T>) {
  const ticket = sender.limiter.join();
  try {
    return await sendInTurn(sender, caller, prepare, ticket);
  } finally {
    ticket.leave();
  }
}

async function sendInTurn<T>(
  { id, options, limiter, pricing }: Sender,
  caller: Caller,
  prepare: Prepare<T>,
  ticket: Ticket,
): Promise<{ result: T; usage: ModelUsage }> {
  const { maxRetries = 3, retryDelayMs = 500, maxRetryDelayMs = 60_000 } = options;
  const { signal } = caller;
  let usage: ModelUsage = {};
  let retries = 0;
  let freeRetries = 0;
  let waitMs = 0;

  for (;;) {
    signal?.throwIfAborted();
    const earlier = addUsage(usage, { requests: 1 });
    const onUsage = (stated: ModelUsage) => {
      turn.tokens = stated.totalTokens ?? turn.tokens;
      usage = addUsage(earlier, { ...stated, costUsd: pricing?.(stated) });
      caller.onUsage?.(usage);
    };
    const request = prepare(onUsage);

    const turn = await ticket.waitForTurn(request.tokens(), waitMs, signal);
    signal?.throwIfAborted();
    onUsage({});
    try {
      const result = await request.send();
      warnIfCostIsPartial(id, pricing);
      turn.outcome = "answered";
      return { result, usage };
    } catch (failure) {
      signal?.throwIfAborted();
      if (!(failure instanceof RequestFailure)) throw failure;
      const limited = failure.reason === "rate_limit";
      if (limited) Object.assign(turn, { outcome: "limited", tokens: 0 });
      waitMs = 0;
      const recovered = request.recover?.(failure);
      if (recovered === "again") continue;
      if (recovered) return { ...recovered, usage };

      const backoff = retryDelayMs * 2 ** (retries + freeRetries) * (0.75 + Math.random() / 2);
      waitMs = Math.min(failure.retryAfterMs ?? backoff, maxRetryDelayMs);
      if (limited && maxRetries > 0 && freeRetries < MAX_FREE_RETRIES && limiter.isServingOthers(turn)) freeRetries++;
      else if (failure.retryable && retries < maxRetries) retries++;
      else throw toModelError(failure, id, request, usage);
      if (limited) limiter.slowDown(waitMs, Math.min(Math.max(waitMs, retryDelayMs), maxRetryDelayMs));
    }
  }
}

function toModelError(failure: RequestFailure, id: string, request: Sendable<unknown>, usage: ModelUsage): ModelError {
  const { status, cause } = failure;
  const { secret } = request;
  const tries = usage.requests === 1 ? "" : ` after ${usage.requests} requests`;
  // Some servers quote the key that they refuse. A very short one is a placeholder, and may be any word.
  const text = secret && secret.length >= 8 ? failure.message.replaceAll(secret, "[key]") : failure.message;
  const what = `${id} failed${tries}: ${status ? `HTTP ${status}: ` : ""}${text}`;
  // The retries are used up and the limit is a daily one, so it will not end soon.
  const reason = failure.reason === "rate_limit" && /per.?day|daily/i.test(text) ? "quota" : failure.reason;
  const advice = failure.advice ?? request.advice?.(failure) ?? (reason && ADVICE[reason]);
  const message = `${what.replace(/\.?$/, ".")} ${advice ?? ""}`.trim();
  return new ModelError(failure.filtered ? "refused" : "provider_error", message, { status, reason, usage, cause });
}

const ADVICE: Record<ModelErrorReason, string> = {
  quota: "Check the account's balance and quota.",
  context: "Send less, or use a model or server with a larger context.",
  rate_limit: "Give model() a `limit` that the account allows, or raise maxRetries.",
  auth: "Check the key.",
};
