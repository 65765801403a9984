// Learns from 429s how fast a server takes requests. After each pause, requests are spaced at the rate that the server
// has shown it accepts. That rate then rises, slowly at first, in case the server would take more.

/** One request of the current round. A round lasts from the end of one pause to the end of the next. */
export interface Sent {
  at: number;
  limited: boolean;
}

const MAX_REMEMBERED = 2000;

export class Pace {
  #round: Sent[] = [];
  /** Requests per millisecond at the start of the round. It is undefined until the first 429. */
  #rate: number | undefined;
  #roundStart = 0;
  /** After this long, the rate has risen by a twentieth. It rises with the cube of the time. */
  #riseMs = 0;

  noteSent(now: number): Sent {
    if (this.#round.length >= MAX_REMEMBERED) this.#round.splice(0, MAX_REMEMBERED / 2);
    const sent = { at: now, limited: false };
    this.#round.push(sent);
    return sent;
  }

  /** The time to leave between two requests. */
  intervalMs(now: number): number {
    if (this.#rate === undefined) return 0;
    return 1 / (this.#rate * (1 + 0.05 * ((now - this.#roundStart) / this.#riseMs) ** 3));
  }

  /** Starts a new round, after a pause of about `pauseMs`. */
  resume(now: number, pauseMs: number): void {
    const accepted = this.#round.filter(({ limited }) => !limited);
    const share = accepted.length / this.#round.length;
    const lastSentAt = this.#round.at(-1)?.at ?? now;
    const lastedMs = lastSentAt - this.#roundStart;
    const hadRisen = lastedMs > this.#riseMs;
    this.#round = [];
    this.#roundStart = now;
    if (accepted.length === 0 || pauseMs === 0) return;

    // The best rate over any stretch that ends now, so that a quiet time before a burst does not lower it.
    const observedRate = Math.max(
      ...accepted.map(({ at }, index) => (accepted.length - index) / Math.max(now - at, 1)),
    );
    // The last rate was too high only if it failed before it had risen. If it held for a while, it was nearly right.
    const wasStable = this.#rate !== undefined && lastedMs > 3 * pauseMs;
    const previousRate = (this.#rate ?? 0) * (hadRisen ? 1 : 0.97 * share);
    // A rising rate found the limit, so what was accepted just before the 429 is about all that the server takes.
    const spanMs = Math.max(pauseMs, 1000);
    const atLimit = hadRisen ? accepted.filter(({ at }) => at > lastSentAt - spanMs).length / spanMs : 0;
    this.#rate = Math.max(
      observedRate,
      previousRate,
      0.95 * atLimit,
      wasStable ? (0.97 * accepted.length) / lastedMs : 0,
      1 / pauseMs,
    );
    // The first 429 may be chance, so the rate rises again at once. Later ones confirm a limit, unless they come at a
    // rate that had held.
    this.#riseMs = pauseMs * (this.#riseMs === 0 ? 0.5 : wasStable && !hadRisen ? 3 : 15);
  }

  /** Drops the learned rate, once no call is left. */
  forget(): void {
    this.#rate = undefined;
    this.#riseMs = 0;
  }
}
