// Spaces requests evenly. A busy process fires its timers late, so requests that were due in the meantime go together,
// though never more than a second's share in any second.

const SECOND = 1000;
const MAX_REMEMBERED = 2000;

export class Spacing {
  /** When the last request was due, which may be before it was sent. */
  #lastDue = -Infinity;
  #sentAt: number[] = [];

  /** The earliest time for the next request. */
  nextAt(intervalMs: number): number {
    if (intervalMs === 0) return -Infinity;
    const share = Math.ceil(SECOND / intervalMs);
    return Math.max(this.#lastDue + intervalMs, (this.#sentAt.at(-share) ?? -Infinity) + share * intervalMs);
  }

  /** Forgets the requests before a pause, which were spaced for another rate. */
  restart(): void {
    this.#sentAt = [];
  }

  /** `readyAt` is when the request could first have gone. Time in which nobody waited is not made up for. */
  noteSent(now: number, intervalMs: number, readyAt: number): void {
    this.#lastDue = Math.max(this.#lastDue + intervalMs, readyAt, now - SECOND);
    if (this.#sentAt.push(now) > MAX_REMEMBERED) this.#sentAt.splice(0, MAX_REMEMBERED / 2);
  }
}
