// Dates as spreadsheets keep them.
import { type DateOrder, type DateReadings, readDate as readDateText } from "@loopwright/base";

const DAY_MS = 86_400_000;
/** Spreadsheets count days from here. Only counts from 1954 to 2119 are taken for dates. */
const SERIAL = { epoch: Date.UTC(1899, 11, 30), least: 20_000, most: 80_000 };

/** `order` is the one that the user has named, if any. */
export function readDate(given: string | Date, order?: DateOrder): DateReadings | undefined {
  if (given instanceof Date) return readDateText(given.toISOString().replace(/(\.000)?Z$/, ""));
  const days = /^\d{5}([.,]\d+)?$/.test(given.trim()) ? Number(given.replace(",", ".")) : 0;
  if (days < SERIAL.least || days > SERIAL.most) return readDateText(given, order);
  return readDate(new Date(SERIAL.epoch + Math.round((days * DAY_MS) / 1000) * 1000));
}

/** A date cell as text: its day, its time, or both. A cell that holds only a time falls before the year 1900. */
export function dateToText(date: Date): string {
  const [day = "", time = ""] = date
    .toISOString()
    .replace(/(\.000)?Z$/, "")
    .split("T");
  if (date.getUTCFullYear() < 1900) return time;
  return time === "00:00:00" ? day : `${day} ${time}`;
}
