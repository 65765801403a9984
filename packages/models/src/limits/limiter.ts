// The queue in front of a model, which every caller in the process shares. A request goes when the user's `limit`
// allows it, no call is waiting out a 429, and the pace learned from earlier 429s allows it.

import { LONGEST_TIMER } from "@loopwright/base";
import type { Call } from "../endpoint.ts";
import { Pace, type Sent } from "./pace.ts";
import { Spacing } from "./spacing.ts";

export interface Limit {
  /** Requests are spaced evenly, so 600 means one every 100 ms. */
  requestsPerMinute?: number | undefined;
  /** Input and output together, in any 60 seconds. */
  tokensPerMinute?: number | undefined;
  /** How many requests may be under way at once. */
  concurrent?: number | undefined;
}

/** One call's place in the queue. It keeps that place when it retries. */
export interface Ticket {
  /** Resolves when a request may be sent, or when the signal aborts. */
  waitForTurn(tokens: () => number, signal: AbortSignal | undefined): Promise<void>;
  /** Says how that request ended. `limited` is for a 429. */
  finish(outcome: { answered: boolean; limited?: boolean; tokens?: number | undefined }): void;
  /** Stops all requests for `ms`, or until this call leaves. `leastMs` is the shortest pause used to work out the new rate. */
  holdEveryone(ms: number, leastMs: number): void;
  leave(): void;
}

interface Waiting {
  number: number;
  tokens: number;
  since: number;
  start(request: Request): void;
}

/** A request that was sent. */
interface Request {
  sent: Sent;
  tokens: number;
}

const MINUTE = 60_000;

/** Requests reach a server less evenly than they leave, so the limit is kept with a little to spare. */
const SPACING_MARGIN = 1.02;

export class Limiter {
  readonly #limit = { requestsPerMinute: Infinity, tokensPerMinute: Infinity, concurrent: Infinity };
  readonly #pace = new Pace();
  readonly #spacing = new Spacing();
  /** In the order of the tickets. */
  readonly #queue: Waiting[] = [];
  readonly #underWay = new Set<Request>();
  /** The requests of the last minute that count against tokensPerMinute, oldest first. */
  readonly #lastMinute = new Set<Request>();
  /** For each ticket that got a 429, the time until which all requests wait. */
  readonly #holds = new Map<number, number>();
  #tokensUsed = 0;
  #tickets = 0;
  #callers = 0;
  #pauseMs: number | undefined;
  #resumedAt = -Infinity;
  #answeredAt = -Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Where several limits are given for one model, the lowest holds. */
  tighten(limit: Limit | undefined): void {
    for (const name of ["requestsPerMinute", "tokensPerMinute", "concurrent"] as const) {
      this.#limit[name] = Math.min(this.#limit[name], limit?.[name] ?? Infinity);
    }
  }

  /** Whether the server is answering other calls, in which case a 429 only means that it is not this one's turn. */
  isServing(): boolean {
    // A request that is still open after a pause counts as accepted, even if its reply has not come yet.
    const [oldest] = this.#underWay;
    return performance.now() - this.#answeredAt < 1.1 * MINUTE || (oldest?.sent.at ?? Infinity) < this.#resumedAt;
  }

  join(): Ticket {
    const number = this.#tickets++;
    this.#callers++;
    let request: Request | undefined;
    return {
      waitForTurn: async (tokens, signal) => {
        request = await this.#wait(number, this.#limit.tokensPerMinute < Infinity ? tokens() : 0, signal);
      },
      finish: ({ answered, limited = false, tokens }) => {
        if (!request) return;
        if (answered) this.#answeredAt = performance.now();
        request.sent.limited = limited;
        this.#underWay.delete(request);
        const used = limited ? 0 : (tokens ?? request.tokens);
        if (this.#lastMinute.has(request)) this.#tokensUsed += used - request.tokens;
        request.tokens = used;
        // Later, so that the caller can first ask for a hold.
        queueMicrotask(() => this.#advance());
      },
      holdEveryone: (ms, leastMs) => {
        this.#holds.set(number, performance.now() + ms);
        this.#pauseMs = Math.max(this.#pauseMs ?? 0, ms, leastMs);
      },
      leave: () => {
        if (request) this.#underWay.delete(request);
        this.#holds.delete(number);
        if (--this.#callers === 0) this.#forgetSlowDown();
        this.#advance();
      },
    };
  }

  #forgetSlowDown(): void {
    this.#pace.forget();
    this.#pauseMs = undefined;
    this.#answeredAt = -Infinity;
  }

  #wait(number: number, tokens: number, signal: AbortSignal | undefined): Promise<Request | undefined> {
    return new Promise((resolve) => {
      const start = (request?: Request) => {
        signal?.removeEventListener("abort", abort);
        resolve(request);
      };
      const waiting = { number, tokens, since: performance.now(), start };
      const abort = () => {
        this.#queue.splice(this.#queue.indexOf(waiting), 1);
        start();
      };
      signal?.addEventListener("abort", abort);
      this.#queue.splice(this.#queue.findLastIndex((other) => other.number < number) + 1, 0, waiting);
      this.#advance();
    });
  }

  /** Starts every request whose turn has come, and sets a timer for the next. */
  #advance(): void {
    clearTimeout(this.#timer);
    for (let [next] = this.#queue; next && this.#underWay.size < this.#limit.concurrent; [next] = this.#queue) {
      const now = performance.now();
      const heldUntil = this.#heldUntil(now);
      const interval = Math.max((SPACING_MARGIN * MINUTE) / this.#limit.requestsPerMinute, this.#pace.intervalMs(now));
      const waitMs = Math.max(heldUntil, this.#spacing.nextAt(interval), this.#tokensFreeAt(next.tokens, now)) - now;
      if (waitMs > 0) {
        this.#timer = setTimeout(() => this.#advance(), Math.min(Math.ceil(waitMs), LONGEST_TIMER));
        return;
      }
      this.#spacing.noteSent(now, interval, Math.max(next.since, this.#resumedAt));
      const request = { sent: this.#pace.noteSent(now), tokens: next.tokens };
      this.#underWay.add(request);
      if (next.tokens > 0) this.#lastMinute.add(request);
      this.#tokensUsed += next.tokens;
      this.#queue.shift();
      next.start(request);
    }
  }

  /** The end of a hold that is still in force, if there is one. When the last has ended, the pace is set anew. */
  #heldUntil(now: number): number {
    for (const [number, until] of this.#holds) {
      if (until > now) return until;
      this.#holds.delete(number);
    }
    if (this.#pauseMs !== undefined) {
      this.#pace.resume(now, this.#pauseMs);
      this.#spacing.restart();
      this.#pauseMs = undefined;
      this.#resumedAt = now;
    }
    return now;
  }

  /** When to look again whether these tokens fit. A request that is larger than the whole limit goes alone. */
  #tokensFreeAt(tokens: number, now: number): number {
    for (const request of this.#lastMinute) {
      const expiry = request.sent.at + MINUTE;
      if (expiry > now) return this.#tokensUsed + tokens > this.#limit.tokensPerMinute ? expiry : now;
      this.#lastMinute.delete(request);
      this.#tokensUsed -= request.tokens;
    }
    return now;
  }
}

const limiters = new Map<string, Limiter>();

/** The one limiter of a model, whichever `model()` or name reaches it. */
export function sharedLimiter(key: string, limits: readonly (Limit | undefined)[]): Limiter {
  const limiter = limiters.get(key) ?? new Limiter();
  limiters.set(key, limiter);
  for (const limit of limits) limiter.tighten(limit);
  return limiter;
}

const TOKENS_PER_FILE = 1500;

/** A guess at what a request will use, which its real usage replaces. Four bytes of text are about one token. */
export function estimateTokens({ messages, tools, settings }: Call): number {
  let files = 0;
  const text = JSON.stringify([messages, tools], (key, value) => {
    if (key !== "image_url" && key !== "file_data") return value;
    files++;
    return undefined;
  });
  return Math.ceil(Buffer.byteLength(text) / 4) + files * TOKENS_PER_FILE + (settings.maxTokens ?? 0);
}
