// Where the date or time that a model gave stands in the source, and its value in the form that the schema wants.
// The model is asked to quote it. It may also have written it in another form, such as YYYY-MM-DD.
import { groupBy, writeDateTime } from "@loopwright/base";
import type { DateFormat } from "../reader/shape.ts";
import { datesIn, timesIn, type WrittenDate, type WrittenTime } from "./dates.ts";
import type { Occurrence } from "./ranges.ts";

const MIDNIGHT = "00:00:00";
/** How many characters may stand between a date and its time, as in ", at ". */
const NEAR = 8;

export function dateFinder(text: string, dates: readonly WrittenDate[]) {
  const times = timesIn(text);
  const timeAt = new Map(times.map((time) => [time.start, time]));
  const entries = dates.flatMap((date) => [...date.days, date.ruledOut ?? []].flat().map((day) => ({ day, date })));
  const byMonthAndDay = new Map(
    groupBy(entries, ({ day }) => day.slice(-5)).map((same) => [same[0]?.day.slice(-5), same]),
  );
  const years = new Set(entries.map(({ day }) => day.slice(0, -5)).filter(Boolean));
  const written = ({ start, end }: Occurrence) => JSON.stringify(text.slice(start, end).replace(/\s+/g, " "));

  function findDay({ days: wanted }: WrittenDate, isQuoted: (date: WrittenDate) => boolean): Occurrence[] {
    const near = new Set(wanted.flatMap((day) => byMonthAndDay.get(day.slice(-5)) ?? []).map(({ date }) => date));
    const readings = [...near].flatMap((date) => {
      const reading =
        isQuoted(date) && date.days[0]?.length === 10 ? { day: date.days[0], rank: 0 } : match(wanted, date);
      return reading ? { ...reading, date } : [];
    });
    const best = readings.reduce((least, { rank }) => Math.min(least, rank), Infinity);
    return readings
      .filter(({ rank }) => rank === best)
      .map(({ date, day, rank }) => ({ start: date.start, end: date.end, value: day, doubt: doubtOn(date, day, rank) }))
      .sort((a, b) => a.start - b.start);
  }

  /** The day that both the model and the text can mean. A lower rank is a closer match. */
  function match(wanted: readonly string[], { days, ruledOut }: WrittenDate) {
    const same = days.find((day) => day.length === 10 && wanted.some((each) => day.endsWith(each)));
    if (same) return { day: same, rank: 1 };
    if (ruledOut && wanted.includes(ruledOut)) return { day: days[0] as string, rank: 2 };
    if (days[0]?.length === 10) return undefined;
    const [withYear = ""] = wanted[0]?.length === 10 ? wanted : years.size === 1 ? [`${[...years]}${days[0]}`] : [];
    return withYear.endsWith(days[0] as string) ? { day: withYear, rank: 3 } : undefined;
  }

  function doubtOn(date: WrittenDate, day: string, rank: number): string | undefined {
    if (date.days.length > 1) return `${written(date)} could be ${date.days.join(" or ")}.`;
    if (rank === 2)
      return `The model read ${written(date)} as ${date.ruledOut}. By the text's other dates it is ${day}.`;
    if (rank === 3) return `${written(date)} has no year.`;
    return date.lacksCentury ? `${written(date)} has no century.` : undefined;
  }

  function withTime(day: Occurrence, wanted: WrittenTime | undefined, { pattern, takesDay }: DateFormat): Occurrence[] {
    const beside = Array.from({ length: NEAR }, (_, gap) => timeAt.get(day.end + gap)).find(Boolean);
    const isNamed = wanted && wanted.time !== MIDNIGHT;
    const found = isNamed && beside?.time !== wanted.time ? times.find(({ time }) => time === wanted.time) : beside;
    if (isNamed && !found) return [];
    if (takesDay && !isNamed) return [day];
    const at = { ...day, end: found && found === beside ? found.end : day.end };
    // Where the schema takes a local time, a zone that the text does not give is left out.
    const local = `${day.value}T${found?.time ?? MIDNIGHT}`;
    const isWhole = found?.zone || (pattern && new RegExp(pattern).test(local));
    const value = writeDateTime(local, found?.zone || (isWhole ? "" : (wanted?.zone ?? "")), pattern);
    const lacks = found ? !isWhole && "time zone" : "time of day";
    return [{ ...at, value, doubt: day.doubt ?? (lacks ? `${written(at)} has no ${lacks}.` : undefined) }];
  }

  function findTime(wanted: WrittenTime | undefined, value: string, { pattern = "" }: DateFormat): Occurrence[] {
    return times
      .filter(({ time }) => time === wanted?.time)
      .map(({ start, end, time, zone }) => {
        const forms = [/^\d\d:\d\d[\d:.]*$/.test(value) ? value : time, time, time.replace(/:00$/, ""), time + zone];
        return { start, end, value: forms.find((form) => new RegExp(pattern).test(form)) ?? time };
      });
  }

  return (value: string, format: DateFormat): Occurrence[] => {
    const [time] = timesIn(value);
    if (format.kind === "time") return findTime(time, value, format);
    const [date, second] = datesIn(value);
    if (!date || second) return [];
    const quoted = value.slice(date.start, date.end);
    const days = findDay(date, ({ start, end }) => text.slice(start, end) === quoted);
    return format.kind === "date" ? days : days.flatMap((day) => withTime(day, time, format));
  };
}

/** An example's reply, with each day written as its input writes it, since that is what the model is asked to do. */
export function withDatesAsWritten(reply: string, input: string): string {
  const dates = datesIn(input);
  return reply.replace(/"(\d{4}-\d\d-\d\d)"/g, (json, day) => {
    const date = dates.find(({ days }) => days.includes(day));
    return date ? JSON.stringify(input.slice(date.start, date.end)) : json;
  });
}
