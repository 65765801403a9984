// One call to a model: it waits for its turn, sends the request, and prices it. This is the only place where a request
// is sent again.
import { setImmediate } from "node:timers/promises";
import { field, redactError } from "@loopwright/base";
import { addUsage } from "@loopwright/engine";
import { ModelError, type ModelErrorReason } from "./error.ts";
import { RequestFailure } from "./failure.ts";
import type { Limiter, Ticket } from "./limiter.ts";
import type { ModelOptions } from "./options.ts";
import { hasTokens, type Pricing, type StatedUsage, warnIfCostIsPartial } from "./prices.ts";
import { estimatedUsage } from "./tokens.ts";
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
  /** A guess at what it did use, for a server that does not say. The default is `tokens` of input. */
  estimate?(result: T): ModelUsage;
  /** Rejects with a RequestFailure when the server fails. */
  send(): Promise<T>;
  /** Hears a failure first. It may give a result after all, or "again" to have a changed request sent at once. */
  recover?(failure: RequestFailure): { result: T } | "again" | undefined;
  /** What the user can do about a failure, in place of the usual advice for its reason. */
  advice?(failure: RequestFailure): string | undefined;
}

type CallHooks = Pick<ModelRequest, "signal" | "onUsage" | "budget">;

/** Makes the next request. `onUsage` hears its token counts, each time that the server states them. */
type Prepare<T> = (onUsage: (stated: StatedUsage) => void) => Sendable<T>;

/** How many 429s a call may meet without using up a retry, while the server is answering other calls. */
const MAX_FREE_RETRIES = 10;

export async function withRetries<T>(sender: Sender, caller: CallHooks, prepare: Prepare<T>) {
  const ticket = sender.limiter.join();
  try {
    return await sendInTurn(sender, caller, prepare, ticket);
  } finally {
    ticket.leave();
  }
}

async function sendInTurn<T>(
  { id, options, limiter, pricing }: Sender,
  caller: CallHooks,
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
    let latest: StatedUsage = {};
    const onUsage = (stated: StatedUsage) => {
      latest = { ...stated, costUsd: pricing?.(stated) ?? stated.costUsd };
      const { tier: _, hourCacheWriteTokens: __, ...counts } = latest;
      turn.tokens = counts.totalTokens ?? turn.tokens;
      usage = addUsage(earlier, counts);
      caller.onUsage?.(usage);
    };
    const request = prepare(onUsage);
    const needsEstimate = () => caller.budget?.countsTokens && !hasTokens(latest) && !latest.totalTokens;
    const inputAlone = () => estimatedUsage(request.tokens(), 0);

    const turn = await ticket.waitForTurn(request.tokens(), waitMs, signal);
    // The check below may stop the run. First let the call that has just left the queue store its reply.
    if (caller.budget) await setImmediate();
    signal?.throwIfAborted();
    caller.budget?.check();
    onUsage({});
    try {
      const result = await request.send();
      if (needsEstimate()) onUsage({ ...latest, ...(request.estimate?.(result) ?? inputAlone()) });
      warnIfCostIsPartial(id, latest);
      turn.outcome = "answered";
      return { result, usage };
    } catch (failure) {
      // Most servers state usage only at the end, but they bill a request that never got there.
      if (needsEstimate() && wasCutOff(failure, signal)) onUsage({ ...latest, ...inputAlone() });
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
      const mayBeFree = limited && failure.retryable && maxRetries > 0 && freeRetries < MAX_FREE_RETRIES;
      if (mayBeFree && limiter.isServingOthers(turn)) freeRetries++;
      else if (failure.retryable && retries < maxRetries) retries++;
      else throw toModelError(failure, id, request, usage);
      if (limited) limiter.slowDown(waitMs, Math.min(Math.max(waitMs, retryDelayMs), maxRetryDelayMs));
    }
  }
}

function wasCutOff(failure: unknown, signal: AbortSignal | undefined): boolean {
  // A budget that has stopped the run has no need of an estimate.
  if (signal?.aborted) return field(signal.reason, "code") !== "budget_exceeded";
  return failure instanceof RequestFailure && failure.retryable && !failure.status && !failure.unreachable;
}

function toModelError(failure: RequestFailure, id: string, request: Sendable<unknown>, usage: ModelUsage): ModelError {
  const { message: text, status, cause, requestId, contextTokens } = failure;
  const tries = usage.requests === 1 ? "" : ` after ${usage.requests} requests`;
  const what = `${id} failed${tries}: ${status ? `HTTP ${status}: ` : ""}${text}`;
  // The retries are used up and the limit is a daily one, so it will not end soon.
  const isSpent = failure.reason === "rate_limit" && /per.?day|daily/i.test(text);
  const reason = isSpent ? "quota" : (failure.reason ?? (failure.rejected ? "rejected" : undefined));
  const advice = failure.advice ?? request.advice?.(failure) ?? (reason && ADVICE[reason]);
  const message = [what.replace(/\.?$/, "."), advice, requestId && `(Request ${requestId})`].filter(Boolean).join(" ");
  const details = { status, reason, requestId, contextTokens, usage, cause };
  return redactError(new ModelError(failure.filtered ? "refused" : "provider_error", message, details));
}

const ADVICE: Partial<Record<ModelErrorReason, string>> = {
  quota: "Check the account's balance and quota.",
  context: "Send less, or use a model or server with a larger context.",
  rate_limit: "Give model() a `limit` that the account allows, or raise maxRetries.",
  auth: "Check the key.",
};
