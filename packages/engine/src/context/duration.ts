import { showValue, WorkflowError } from "@loopwright/base";

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

/** Months and years have no fixed length, so they are left to a Date. */
const UNITS: readonly [RegExp, number][] = [
  [/^(ms|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?)$/, SECOND],
  [/^(m|mins?|minutes?)$/, MINUTE],
  [/^(h|hrs?|hours?)$/, HOUR],
  [/^(d|days?)$/, DAY],
  [/^(w|weeks?)$/, 7 * DAY],
];

const LONGEST_MS = 100 * 365 * DAY;
const LONGEST_TEXT = 100;
const PART = /(\d+(?:\.\d+)?) *([a-z]+) */g;

/** NaN for text that is no duration. */
function toMilliseconds(text: string): number {
  if (text === "" || text.length > LONGEST_TEXT || text.replace(PART, "") !== "") return Number.NaN;
  let ms = 0;
  for (const [, amount, unit = ""] of text.matchAll(PART)) {
    ms += Number(amount) * (UNITS.find(([names]) => names.test(unit))?.[1] ?? Number.NaN);
  }
  return ms;
}

/**
 * Reads a duration such as "3d" as milliseconds. A number is milliseconds already.
 *
 * @example
 * ```ts
 * import { parseDuration } from "loopwright";
 *
 * parseDuration("1h30m"); // 5_400_000
 * ```
 */
export const parseDuration = (duration: string | number): number => readDuration("The duration", duration);

/** `what` opens the error's message. */
function readDuration(what: string, duration: unknown): number {
  const ms = typeof duration === "string" ? toMilliseconds(duration.trim()) : duration;
  if (typeof ms === "number" && ms >= 0 && ms <= LONGEST_MS) return ms;
  const wanted = `a length of time up to 100 years, such as "90s", "1h30m", "3d" or a number of milliseconds`;
  throw new WorkflowError("invalid_input", `${what} must be ${wanted}, but it is ${showValue(duration)}.`);
}

/** When a wait that starts `now` ends, in milliseconds since the epoch. `time` is a duration or a Date. */
export function toWakeTime(what: string, time: unknown, now: number): number {
  if (!(time instanceof Date)) return Math.ceil(now + readDuration(what, time));
  if (Number.isNaN(time.getTime())) throw new WorkflowError("invalid_input", `${what} is an invalid Date.`);
  return time.getTime();
}
