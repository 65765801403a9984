// Fits escaped text to the terminal's columns, counting wide characters as two.
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";

function characters(text: string): string[] {
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

function takeColumns(parts: readonly string[], columns: number): string[] {
  let used = 0;
  const end = parts.findIndex((part) => {
    used += stringWidth(part);
    return used > columns;
  });
  return parts.slice(0, end === -1 ? undefined : end);
}

/** The line, with its end cut off if it is too wide. */
export function keepStart(line: string, columns: number): string {
  return stringWidth(line) <= columns ? line : `${takeColumns(characters(line), columns - 1).join("")}…`;
}

/** The line, with its start cut off if it is too wide. */
export function keepEnd(line: string, columns: number): string {
  if (stringWidth(line) <= columns) return line;
  const backwards = takeColumns(characters(line).reverse(), columns - 1);
  return `…${backwards.reverse().join("")}`;
}

export function table(rows: readonly (readonly string[])[]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? "")), 0),
  );
  const pad = (cell: string, column: number) => cell + " ".repeat((widths[column] ?? 0) - stringWidth(cell));
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export const wrap = (text: string, columns: number) => wrapAnsi(text, columns, { hard: true, trim: false }).split("\n");
