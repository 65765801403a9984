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
  #pauses = 0;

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
    this.#round = [];
    this.#roundStart = now;
    if (accepted.length === 0 || pauseMs === 0) return;

    // The best rate over any stretch that ends now, so that a quiet time before a burst does not lower it.
    const shown = Math.max(...accepted.map(({ at }, index) => (accepted.length - index) / Math.max(now - at, 1)));
    const lowered = (this.#rate ?? 0) * share * 0.95;
    this.#rate = Math.max(shown, lowered, 1 / pauseMs);
    // A single 429 may be chance, so the rate recovers at once. The more there are, the longer it stays down.
    this.#riseMs = pauseMs * Math.min(0.5 * 8 ** this.#pauses++, 20);
  }

  /** Drops the learned rate, once no call is left. */
  forget(): void {
    this.#rate = undefined;
    this.#pauses = 0;
  }
}
