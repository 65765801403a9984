// Rows as an xlsx file.
import writeXlsx from "write-excel-file/node";

const MAX_CELL_LENGTH = 32_767;

export type XlsxCell = string | number | boolean | Date | null;

/** The columns named in `toFill` are shaded, for a person to type in. */
export function toXlsx(headers: readonly string[], rows: readonly XlsxCell[][], toFill: readonly string[] = []) {
  const columns = headers.map((header, index) => {
    const lengths = rows
      .slice(0, 100)
      .map((row) => (row[index] instanceof Date ? 18 : String(row[index] ?? "").length));
    return { width: Math.min(60, Math.max(8, header.length, ...lengths) + 2), isToFill: toFill.includes(header) };
  });
  const toCell = (value: XlsxCell, index: number) => {
    const { width = 0, isToFill } = columns[index] ?? {};
    // The format "@" makes the spreadsheet keep what is typed, such as 007, as it is.
    if (isToFill)
      return { type: String, value: toXlsxText(String(value ?? "")), format: "@", backgroundColor: "#FFF8DC" };
    if (value instanceof Date) return { value, format: formatOfDate(value) };
    if (typeof value !== "string") return value;
    return { value: toXlsxText(value), ...((value.length > width || value.includes("\n")) && { wrap: true }) };
  };
  const top = headers.map((header) => ({ value: toXlsxText(header), fontWeight: "bold" as const }));
  const options = { stickyRowsCount: 1, columns: columns.map(({ width }) => ({ width })) };
  return writeXlsx([top, ...rows.map((row) => row.map(toCell))], options).toBuffer();
}

function formatOfDate(date: Date): string {
  if (date.getUTCFullYear() < 1900) return "hh:mm:ss";
  return date.getTime() % 86_400_000 === 0 ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss";
}

/** XML cannot hold control characters, so xlsx writes them as in `_x001B_`, and escapes text that looks like that. */
function toXlsxText(text: string): string {
  const note = `… [cut: the whole text has ${text.length} characters]`;
  const kept = text.length > MAX_CELL_LENGTH ? text.slice(0, MAX_CELL_LENGTH - note.length) + note : text;
  return kept.replace(
    /_(?=x[\da-f]{4}_)|[^\P{Cc}\n\t]|[\p{Cs}\ufdd0-\ufdef\ufffd-\uffff]/giu,
    (found) => `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
}
