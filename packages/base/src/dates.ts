// Dates and times as people, documents and spreadsheets write them.
import type { JsonSchema } from "./json-schema.ts";
import { toPlainDigits } from "./numbers.ts";

export type DateOrder = "dmy" | "mdy";

export interface DateReadings {
  /** The day as YYYY-MM-DD, under each order that the text allows. */
  readonly dmy: string | undefined;
  readonly mdy: string | undefined;
  /** As HH:MM:SS, perhaps with a fraction. */
  readonly time: string;
  /** As "Z" or "+02:00". Empty when the text names none. */
  readonly zone: string;
}

const LANGUAGES = "en de fr es it pt nl sv da nb fi pl cs sk ro hu el tr ru uk hr".split(" ");
const CLOCK =
  /(\d\d?)(?:[:h](\d\d)(?::(\d\d)(\.\d{1,9})?)?|(?= ?[ap]\.?m)) ?([ap]\.?m\.?)? ?(Z|(?:UTC|GMT)(?: ?[+-]\d\d?(?::?\d\d)?)?|[+-]\d\d:?\d\d)?$/i;
const TIME = new RegExp(`(?:T|,? (?:at )?)(${CLOCK.source})`, "i");
const MAX_LENGTH = 100;

/** `order` is the one that the user has named, if any. */
export function readDate(given: string, order?: DateOrder): DateReadings | undefined {
  if (given.length > MAX_LENGTH) return undefined;
  const text = toPlainDigits(given.trim().replace(/\s+/g, " "));
  const clock = TIME.exec(text);
  const time = clock ? readTime(clock[1] as string) : { time: "00:00:00", zone: "" };
  const days = readDay(text.slice(0, clock?.index).toLowerCase(), order);
  return time && (days.dmy ?? days.mdy) ? { ...days, ...time } : undefined;
}

function readDay(text: string, order: DateOrder | undefined): Pick<DateReadings, "dmy" | "mdy"> {
  const only = (day: string | undefined) => ({ dmy: day, mdy: day });

  const yearFirst =
    /^(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)[日일]?$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return only(toDay(yearFirst[1], yearFirst[2], yearFirst[3]));

  const [, first, mark, second, year] = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$/.exec(text) ?? [];
  // No country writes the month first with dots, so dots mean day first unless the user chose "mdy".
  if (mark === "." && order !== "mdy") return only(toDay(year, second, first));
  if (mark) return { dmy: toDay(year, second, first), mdy: toDay(year, first, second) };

  const words = text
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /, "")
    // This word is November in Polish, but October in Croatian, which alone has a dot before it.
    .replace(/(?<=\d\. ?)listopada/, "october")
    .replace(/(?<=\d)(st|nd|rd|th|er|[º°])(?!\p{L})| (of|del?)(?= )/gu, "");
  const named =
    /^(?<day>\d\d?)\.?[ /-]?(?<month>\p{L}{3,12})\.?,?[ /-]?(?<year>\d{4})$/u.exec(words) ??
    /^(?<month>\p{L}{3,12})\.?[ /-](?<day>\d\d?)(?: ?, ?|\.? |[/-])(?<year>\d{4})$/u.exec(words);
  return only(named ? toDay(named.groups?.year, monthOf(named.groups?.month ?? ""), named.groups?.day) : undefined);
}

const withoutAccents = (word: string) =>
  word
    .normalize("NFD")
    .replace(/[\p{M}.]/gu, "")
    .toLowerCase();

/** The number of each month, by its names and their abbreviations. Where languages differ on a word, the first counts. */
let months: Map<string, string> | undefined;

function monthOf(word: string): string | undefined {
  months ??= new Map([
    ["sept", "9"],
    ["mrz", "3"],
    ["maerz", "3"],
    ["janner", "1"],
    ["fev", "2"],
    ...LANGUAGES.flatMap(monthNames).reverse(),
  ]);
  return months.get(withoutAccents(word));
}

/** Some languages have one form of the name beside a day, and another alone. */
function monthNames(language: string): [string, string][] {
  const styles = [{ month: "long" }, { month: "long", day: "numeric" }, { month: "short" }] as const;
  return styles.flatMap((style) => {
    const format = new Intl.DateTimeFormat(language, { ...style, timeZone: "UTC" });
    return Array.from({ length: 12 }, (_, index): [string, string] => {
      const name = format.formatToParts(Date.UTC(2000, index, 15)).find(({ type }) => type === "month");
      return [withoutAccents(name?.value ?? ""), String(index + 1)];
    });
  });
}

function toDay(year = "", month = "", day = ""): string | undefined {
  const text = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  // The 30th of February would roll over into March.
  return new Date(`${text}T00:00:00Z`).toJSON()?.startsWith(text) ? text : undefined;
}

/** Reads a time of day, such as "17:00", "17h00" or "5 pm". */
export function readTime(text: string): Pick<DateReadings, "time" | "zone"> | undefined {
  const [match, hours, minutes = "00", seconds = "00", fraction = "", half, zone = ""] = CLOCK.exec(text) ?? [];
  if (match !== text) return undefined;
  if (half && (Number(hours) < 1 || Number(hours) > 12)) return undefined;
  const hour = half ? (Number(hours) % 12) + (/^p/i.test(half) ? 12 : 0) : Number(hours);
  const [, sign, ahead = "", part = "00"] = /([+-])(\d\d??):?(\d\d)?$/.exec(zone) ?? [];
  const offset = sign ? `${sign}${ahead.padStart(2, "0")}:${part}` : zone && "Z";
  const time = `${String(hour).padStart(2, "0")}:${minutes}:${seconds}${fraction}`;
  return hour > 23 || Number.isNaN(Date.parse(`2000-01-01T${time}${offset}`)) ? undefined : { time, zone: offset };
}

/** A date and time that may be local has no format in JSON Schema, only a pattern that ends its date with a "T". */
export const takesDate = ({ format, pattern = "" }: JsonSchema) =>
  format === "date" || format === "date-time" || (pattern.includes("-02-29") && pattern.includes(")T("));

/** A schema's `pattern` says whether it takes a local time or an offset. Where it does not, the time is given in UTC. */
export function writeDateTime(local: string, zone: string, pattern: string | undefined): string {
  if (pattern ? new RegExp(pattern).test(local + zone) : zone) return local + zone;
  return new Date(local + (zone || "Z")).toISOString().replace(".000Z", "Z");
}
