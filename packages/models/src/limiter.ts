// The queue in front of a model, which every caller in the process shares.
//
// 1. Requests go in the order of their calls, as fast as the user's `limit` allows.
// 2. A call that gets a 429 waits as long as the server asks, and keeps its place.
// 3. If over a fifth of the latest requests got one, it was no accident, and the whole queue waits.
// 4. The queue then goes on at the rate at which the server accepted those requests.
// 5. It speeds up again, slowly at first: twice as fast after 15 seconds, and 16 times after 24.
import { LONGEST_TIMER } from "@loopwright/base";

export interface Limit {
  /** Requests are spaced evenly, so 600 means one every 100 ms. */
  requestsPerMinute?: number | undefined;
  /** Input and output together, in any 60 seconds. */
  tokensPerMinute?: number | undefined;
  /** How many requests may be under way at once. */
  concurrent?: number | undefined;
}

/** One request of a call. The caller fills in `tokens` and `outcome` when it ends. */
export interface QueuedRequest {
  /** The earliest time at which it may go, and later the time at which it went. */
  at: number;
  tokens: number;
  outcome?: "answered" | "limited";
}

/** One call's place in the queue. */
export interface Ticket {
  /** Ends the call's last turn. Resolves when a request may go, at the earliest after `delayMs`, or at an abort. */
  waitForTurn(tokens: number, delayMs: number, signal: AbortSignal | undefined): Promise<QueuedRequest>;
  leave(): void;
}

const SECOND = 1000;
const MINUTE = 60_000;
const DOUBLING_MS = 15_000;

/** Requests reach a server less evenly than they leave, so the limit is kept with a little to spare. */
const SPACING_MARGIN = 1.02;

const NO_SLOWDOWN = { from: -Infinity, gapMs: 0 };

export class Limiter {
  readonly #limit = { requestsPerMinute: Infinity, tokensPerMinute: Infinity, concurrent: Infinity };
  readonly #queue: { place: number; turn: QueuedRequest; start(): void }[] = [];
  readonly #underWay = new Set<QueuedRequest>();
  /** The requests of the last minute, oldest first. */
  readonly #sent: QueuedRequest[] = [];
  /** Nothing is sent before `from`. Requests then start out `gapMs` apart. */
  #slowdown = NO_SLOWDOWN;
  /** When the last request was due. A busy process sends it later than that. */
  #lastDue = -Infinity;
  #places = 0;
  #calls = 0;
  #busySince = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Where several limits are given for one model, the lowest holds. */
  tighten(limit: Limit | undefined): void {
    for (const name of ["requestsPerMinute", "tokensPerMinute", "concurrent"] as const) {
      this.#limit[name] = Math.min(this.#limit[name], limit?.[name] ?? Infinity);
    }
  }

  join(): Ticket {
    const place = this.#places++;
    if (this.#calls++ === 0) this.#busySince = performance.now();
    let turn: QueuedRequest = { at: 0, tokens: 0 };
    return {
      waitForTurn: (tokens, delayMs, signal) => {
        this.#underWay.delete(turn);
        turn = { at: performance.now() + delayMs, tokens };
        return this.#enqueue(place, turn, signal);
      },
      leave: () => {
        this.#underWay.delete(turn);
        if (--this.#calls === 0) this.#slowdown = NO_SLOWDOWN;
        this.#advance();
      },
    };
  }

  /** Whether the server is serving other calls, in which case a 429 only means that it is not this one's turn. */
  isServingOthers(refused: QueuedRequest): boolean {
    const [oldest] = this.#underWay;
    return oldest !== refused || this.#sent.some(({ at, outcome }) => outcome === "answered" && at >= this.#busySince);
  }

  /** Pauses and slows the queue after a 429, unless it looks like an accident. */
  slowDown(waitMs: number, longestGapMs: number): void {
    const spanMs = Math.max(waitMs, SECOND);
    const since = (this.#sent.at(-1)?.at ?? 0) - spanMs;
    const latest = this.#sent.filter(({ at }) => at > since);
    const accepted = latest.filter(({ outcome }) => outcome !== "limited").length;
    if (accepted >= 0.8 * latest.length) return;
    // One 429 among a job's first few requests says too little about the rate.
    const gapMs = this.#slowdown === NO_SLOWDOWN ? 0 : Math.min(spanMs / accepted, longestGapMs);
    this.#slowdown = { from: Math.max(this.#slowdown.from, performance.now() + waitMs), gapMs };
  }

  #enqueue(place: number, turn: QueuedRequest, signal: AbortSignal | undefined): Promise<QueuedRequest> {
    return new Promise((resolve) => {
      const start = () => {
        this.#queue.splice(this.#queue.indexOf(waiting), 1);
        signal?.removeEventListener("abort", start);
        resolve(turn);
      };
      const waiting = { place, turn, start };
      signal?.addEventListener("abort", start);
      this.#queue.splice(this.#queue.findLastIndex((other) => other.place < place) + 1, 0, waiting);
      this.#advance();
    });
  }

  /** Starts every request whose turn has come, and sets a timer for the next. */
  #advance(): void {
    clearTimeout(this.#timer);
    while (this.#underWay.size < this.#limit.concurrent) {
      const now = performance.now();
      // Calls that are waiting to retry let the others pass.
      const next = this.#queue.find(({ turn }) => turn.at <= now) ?? this.#queue.toSorted(bySoonest)[0];
      if (!next) return;
      while ((this.#sent[0]?.at ?? now) <= now - MINUTE) this.#sent.shift();
      const due = Math.max(next.turn.at, this.#slowdown.from, this.#spacedAt(now), this.#tokensFreeAt(next.turn));
      if (due > now) {
        this.#timer = setTimeout(() => this.#advance(), Math.min(Math.ceil(due - now), LONGEST_TIMER));
        return;
      }
      this.#lastDue = Math.max(due, now - SECOND);
      next.turn.at = now;
      this.#sent.push(next.turn);
      this.#underWay.add(next.turn);
      next.start();
    }
  }

  /** Requests that fell due while the process was busy go together, but never more than a second's share in a second. */
  #spacedAt(now: number): number {
    const speedUp = 2 ** ((Math.max(0, now - this.#slowdown.from) / DOUBLING_MS) ** 3);
    const gapMs = Math.max((SPACING_MARGIN * MINUTE) / this.#limit.requestsPerMinute, this.#slowdown.gapMs / speedUp);
    const share = Math.ceil(SECOND / gapMs);
    const earlier = this.#sent[this.#sent.length - share];
    return Math.max(this.#lastDue + gapMs, earlier ? earlier.at + share * gapMs : -Infinity);
  }

  /** When to look again whether these tokens fit. A request that is larger than the whole limit goes alone. */
  #tokensFreeAt(next: QueuedRequest): number {
    const [oldest] = this.#sent;
    if (!oldest || this.#limit.tokensPerMinute === Infinity) return -Infinity;
    const used = this.#sent.reduce((sum, { tokens }) => sum + tokens, 0);
    return used > 0 && used + next.tokens > this.#limit.tokensPerMinute ? oldest.at + MINUTE : -Infinity;
  }
}

const bySoonest = (a: { turn: QueuedRequest }, b: { turn: QueuedRequest }) => a.turn.at - b.turn.at;

const limiters = new Map<string, Limiter>();

/** The one limiter of a model, whichever `model()` or name reaches it. */
export function sharedLimiter(key: string, limits: readonly (Limit | undefined)[]): Limiter {
  const limiter = limiters.get(key) ?? new Limiter();
  limiters.set(key, limiter);
  for (const limit of limits) limiter.tighten(limit);
  return limiter;
}
