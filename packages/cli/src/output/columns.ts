// Fits escaped text to the terminal's columns, counting wide characters as two.
import truncate from "cli-truncate";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";

/** The line, with its end cut off if it is too wide. */
export const keepStart = (line: string, columns: number) => truncate(line, columns);

/** The line, with its start cut off if it is too wide. */
export const keepEnd = (line: string, columns: number) => truncate(line, columns, { position: "start" });

export const wrap = (text: string, columns: number) => wrapAnsi(text, columns, { hard: true, trim: false }).split("\n");

export function table(rows: readonly (readonly string[])[]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? "")), 0),
  );
  const pad = (cell: string, column: number) => cell + " ".repeat((widths[column] ?? 0) - stringWidth(cell));
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
