// Dates and times as people, documents and spreadsheets write them.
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

const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME = /(?:T|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(\.\d{1,9})?)? ?([ap]m)? ?(Z|UTC|GMT|[+-]\d\d:?\d\d)?$/i;
const MAX_LENGTH = 100;

/** `order` is the one that the user has named, if any. */
export function readDate(given: string, order?: DateOrder): DateReadings | undefined {
  if (given.length > MAX_LENGTH) return undefined;
  const text = toPlainDigits(given.trim().replace(/\s+/g, " "));
  const clock = TIME.exec(text);
  const time = clock ? readTime(clock) : { time: "00:00:00", zone: "" };
  const days = readDay(text.slice(0, clock?.index).toLowerCase(), order);
  return time && (days.dmy ?? days.mdy) ? { ...days, ...time } : undefined;
}

function readDay(text: string, order: DateOrder | undefined): Pick<DateReadings, "dmy" | "mdy"> {
  const only = (day: string | undefined) => ({ dmy: day, mdy: day });

  const yearFirst = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return only(toDay(yearFirst[1], yearFirst[2], yearFirst[3]));

  const [, first, mark, second, year] = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$/.exec(text) ?? [];
  // No country writes the month first with dots, so dots mean day first unless the user chose "mdy".
  if (mark === "." && order !== "mdy") return only(toDay(year, second, first));
  if (mark) return { dmy: toDay(year, second, first), mdy: toDay(year, first, second) };

  const words = text.replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /, "").replace(/(?<=\d)(st|nd|rd|th)\b/, "");
  const named =
    /^(?<day>\d\d?)\.?[ -](?<month>[a-z]{3,9})[.,]?[ -](?<year>\d{4})$/.exec(words) ??
    /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?),? (?<year>\d{4})$/.exec(words);
  const month = MONTHS.findIndex((name) => name.startsWith(named?.groups?.month ?? "?")) + 1;
  return only(toDay(named?.groups?.year, String(month), named?.groups?.day));
}

function toDay(year = "", month = "", day = ""): string | undefined {
  const text = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  // The 30th of February would roll over into March.
  return new Date(`${text}T00:00:00Z`).toJSON()?.startsWith(text) ? text : undefined;
}

function readTime([, hours, minutes, seconds = "00", fraction = "", half, zone = ""]: RegExpExecArray) {
  if (half && (Number(hours) < 1 || Number(hours) > 12)) return undefined;
  const hour = half ? (Number(hours) % 12) + (/^p/i.test(half) ? 12 : 0) : Number(hours);
  const offset = /^[a-z]/i.test(zone) ? "Z" : zone.replace(/^(.\d\d):?/, "$1:");
  const time = `${String(hour).padStart(2, "0")}:${minutes}:${seconds}${fraction}`;
  return hour > 23 || Number.isNaN(Date.parse(`2000-01-01T${time}${offset}`)) ? undefined : { time, zone: offset };
}
