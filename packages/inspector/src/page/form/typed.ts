// The one rule for every number, date, time and duration that is typed on the page: a text with one meaning is taken,
// however it is written, and a text with two is refused with both.
import { type JsonSchema, readDate, readNumber, readTime } from "@loopwright/base";

export type Typed = "number" | "date" | "date-time" | "time" | "duration";

/** `meaning` says the value in words, so that the person can see that they were understood. */
export type Reading = { value: string | number; meaning: string } | { refusal: string };

export function readTyped(kind: Typed, text: string, { pattern }: JsonSchema = {}): Reading {
  if (kind === "number") return numberIn(text);
  if (kind === "duration") return durationIn(text.trim());
  if (kind === "time") return timeIn(text.trim(), pattern);
  return dateIn(text, kind === "date-time", pattern);
}

function numberIn(text: string): Reading {
  const readings = readNumber(text.replace(/(?<=\d)\.\s*$/, ""));
  if (!readings) return { refusal: "Write a number, such as 1234.5 or 0,5." };
  if (readings.isRounded) return { refusal: "This would be rounded. Write up to 15 digits." };
  const values = [...new Set([readings["."], readings[","]])].filter((value) => value !== undefined);
  const [value = 0, other] = values.sort((a, b) => Math.abs(a) - Math.abs(b));
  if (other === undefined) return { value, meaning: String(value) };
  // A fourth decimal shows that the mark does not group thousands.
  return { refusal: `This could be a fraction or thousands. Write ${value.toFixed(4)} or ${other}.` };
}

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
const dayText = (day: string) => DAY.format(new Date(day));
const HOUR_MS = 3_600_000;

function dateIn(text: string, hasTime: boolean, pattern: string | undefined): Reading {
  const { dmy, mdy, time = "", zone = "" } = readDate(text) ?? {};
  const day = dmy ?? mdy;
  if (!day) return { refusal: `Write a date with its year, such as 3 April 2026${hasTime ? " 17:00" : ""}.` };
  if (mdy && mdy !== day)
    return { refusal: `This could be ${dayText(day)} or ${dayText(mdy)}. Write the month as a word.` };
  if (!hasTime)
    return time === "00:00:00" ? { value: day, meaning: dayText(day) } : { refusal: "Write the date with no time." };

  const written = `${day}T${time}${zone}`;
  const meaning = `${dayText(day)}, ${withoutSeconds(time)}`;
  // A schema's pattern says whether it takes an offset, or no zone at all. Else the same moment is sent in UTC.
  const asWritten = pattern || zone ? spellingFor(pattern, written) : undefined;
  if (asWritten) return { value: asWritten, meaning: `${meaning} ${zone.replace("Z", "UTC")}`.trim() };
  const moment = new Date(written);
  if (!zone && !happensOnce(moment, time))
    return { refusal: "The clocks change at that time. Add its offset, such as +01:00." };
  const value = spellingFor(pattern, moment.toISOString().replace(".000Z", "Z")) ?? moment.toISOString();
  const where = zone.replace("Z", "UTC") || Intl.DateTimeFormat().resolvedOptions().timeZone;
  return { value, meaning: `${meaning} ${where}` };
}

/** When the clocks change, some times of day are skipped, and some come twice. */
function happensOnce(moment: Date, time: string): boolean {
  const shows = (ms: number) => new Date(ms).toTimeString().startsWith(time.slice(0, 5));
  return shows(+moment) && !shows(+moment + HOUR_MS);
}

const withoutSeconds = (text: string) => text.replace(/(?<=\d\d:\d\d):00(?![.\d])/, "");

/** A time as the pattern wants it: with seconds, with none, or with milliseconds. */
function spellingFor(pattern: string | undefined, text: string): string | undefined {
  const spellings = [text, withoutSeconds(text), text.replace(/\d\d:\d\d:\d\d(?!\.)/, "$&.000")];
  return spellings.find((spelling) => new RegExp(pattern ?? "").test(spelling));
}

function timeIn(text: string, pattern: string | undefined): Reading {
  const read = readTime(text);
  const value = read && spellingFor(pattern, read.time + read.zone);
  return value ? { value, meaning: withoutSeconds(value) } : { refusal: "Write a time, such as 17:00 or 5 pm." };
}

/** In the order of ISO 8601. As in `ctx.sleep`, "m" is minutes. */
const UNITS = [
  { name: "year", letter: "Y", words: /^(y|yrs?|years?)$/ },
  { name: "month", letter: "M", words: /^(mos?|months?)$/ },
  { name: "week", letter: "W", words: /^(w|weeks?)$/ },
  { name: "day", letter: "D", words: /^(d|days?)$/ },
  { name: "hour", letter: "H", words: /^(h|hrs?|hours?)$/, seconds: 3600 },
  { name: "minute", letter: "M", words: /^(m|mins?|minutes?)$/, seconds: 60 },
  { name: "second", letter: "S", words: /^(s|secs?|seconds?)$/, seconds: 1 },
];
const ISO_DURATION =
  /^P(?!$)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?!$)(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?$/;
const DURATION_PART = /(\d[\d.,]*) *([a-z]+),? *(?:and )?/g;
const NO_DURATION = { refusal: "Write each amount with its unit, such as 90 min, 1h30m or 3 days." };

function durationIn(text: string): Reading {
  const iso = ISO_DURATION.exec(text);
  const amounts = UNITS.map((_, index) => Number(iso?.[index + 1] ?? 0));
  if (iso) return { value: text, meaning: durationText(amounts) };

  const words = text.toLowerCase();
  if (text.length > 100 || words.replace(DURATION_PART, "") !== "") return NO_DURATION;
  for (const [, digits = "", word = ""] of words.matchAll(DURATION_PART)) {
    const unit = UNITS.findIndex(({ words }) => words.test(word));
    const amount = numberIn(digits);
    if (unit < 0) return NO_DURATION;
    if ("refusal" in amount) return amount;
    amounts[unit] = (amounts[unit] ?? 0) + Number(amount.value);
  }
  const [years = 0, months = 0, weeks = 0, days = 0] = amounts;
  if (![years, months, weeks * 7 + days].every(Number.isInteger))
    return { refusal: "Write whole years, months and days, and the rest in a smaller unit." };
  // ISO 8601 mixes weeks with no other unit, and schemas allow a fraction in the seconds alone.
  const ms = Math.round(UNITS.reduce((sum, { seconds = 0 }, index) => sum + seconds * 1000 * (amounts[index] ?? 0), 0));
  const clock = [Math.floor(ms / HOUR_MS), Math.floor((ms % HOUR_MS) / 60_000), (ms % 60_000) / 1000];
  const whole = [years, months, 0, weeks * 7 + days, ...clock];
  const parts = whole.map((amount, index) => (amount ? `${amount}${UNITS[index]?.letter}` : ""));
  const [date, time] = [parts.slice(0, 4).join(""), parts.slice(4).join("")];
  return { value: `P${date}${time ? `T${time}` : date ? "" : "T0S"}`, meaning: durationText(whole) };
}

function durationText(amounts: number[]): string {
  const parts = amounts.map((amount, index) => amount && `${amount} ${UNITS[index]?.name}${amount === 1 ? "" : "s"}`);
  return parts.filter(Boolean).join(" ") || "0 seconds";
}
