// The sheets of an xlsx file, as a person sees them. No kept-up library gives formats, merged cells and hidden rows.
import { buffer } from "node:stream/consumers";
import { failureOf, formatNumber, WorkflowError } from "@loopwright/base";
import { STRUCK } from "../../read/flow.ts";
import { toText } from "../cells.ts";
import { cannotRead, type Source } from "../source.ts";
import { type Grid, type GridRow, LIMITS, NOT_CALCULATED } from "../types.ts";
import { PLAIN_STYLE, readStyles, type SheetCell, type Style } from "./formats.ts";
import { type Attributes, isTrue, openPackage, type Package } from "./package.ts";
import { marginText, type Piece, readStrings, stringReader, unescapeText } from "./strings.ts";

/** What the sheets of a workbook share. */
interface Workbook {
  readonly file: Package;
  readonly strings: readonly Piece[][];
  readonly styles: readonly Style[];
  /** The program that saved it did not work out its formulas, and gave each a 0 for the time being. */
  readonly isUncalculated: boolean;
  /** Throws once the workbook is over the limit. */
  countCells(count: number): void;
}

interface SheetRow {
  readonly cells: (SheetCell | undefined)[];
  readonly copies: number[];
  readonly isHidden: boolean;
}

type Place = [line: number, column: number];

/** Of a sheet in Excel. */
const MOST_COLUMNS = 16_384;

/** One grid for each sheet of cells. A chart sheet has none. */
export async function xlsxGrids({ name, bytes }: Source): Promise<Grid[]> {
  try {
    const file = openPackage(name, await buffer(bytes() as AsyncIterable<Uint8Array>));
    const main = file.relationshipsOf("").find(({ kind }) => kind === "officeDocument")?.path ?? "xl/workbook.xml";
    const parts = file.relationshipsOf(main);
    const sheets: Attributes[] = [];
    const settings: Attributes = {};
    const note = (attributes: Attributes) => Object.assign(settings, attributes);
    file.walk(main, { open: { sheet: (sheet) => sheets.push(sheet), workbookPr: note, calcPr: note } });

    const [strings, styles] = ["sharedStrings", "styles"].map((kind) => parts.find((part) => part.kind === kind));
    let cells = 0;
    const workbook: Workbook = {
      file,
      strings: strings ? readStrings(file, strings.path) : [],
      styles: styles ? readStyles(file, styles.path, isTrue(settings.date1904)) : [],
      isUncalculated: isTrue(settings.fullCalcOnLoad),
      countCells(count) {
        cells += count;
        if (cells > LIMITS.xlsxCells)
          throw cannotRead(name, `it spans over ${formatNumber(LIMITS.xlsxCells)} cells. Save it as CSV`);
      },
    };
    return sheets.flatMap(({ name: sheet = "", state = "visible", ...others }) => {
      const id = Object.entries(others).find(([key]) => key.endsWith(":id"))?.[1];
      const part = parts.find((other) => other.id === id && other.kind === "worksheet");
      if (!part) return [];
      return [{ sheet, isHidden: state !== "visible", ...readSheet(workbook, part.path) }];
    });
  } catch (cause) {
    if (cause instanceof WorkflowError) throw cause;
    const fix = "Save it as an Excel workbook (.xlsx) with no password, or as CSV";
    throw cannotRead(name, `it is not an xlsx file that can be opened (${failureOf(cause).message}). ${fix}`, cause);
  }
}

/** "B3" is line 3, column 1. */
function placeOf(reference: string): Place {
  const [, letters = "", line] = /^([A-Z]*)(\d*)/.exec(reference) ?? [];
  return [Number(line), [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0) - 1];
}

function readSheet(workbook: Workbook, path: string): Grid {
  const rows = new Map<number, SheetRow>();
  const hiddenColumns = new Set<number>();
  const merges: Place[][] = [];
  const inline = stringReader();
  const margins = { headers: new Set<string>(), footers: new Set<string>() };
  let printing: Attributes = {};
  /** A file keeps the texts for first and even pages also while their `setting` is off. */
  const noteIn = (texts: Set<string>, setting?: string) => (coded: string) =>
    (!setting || isTrue(printing[setting])) && texts.add(marginText(coded));
  let [line, column, isHidden] = [0, 0, false];
  let current: Attributes = {};
  let nextColumn = 0;

  function keep(cell: SheetCell): void {
    if (typeof cell.cell === "string" && cell.cell.trim() === "") return;
    const row: SheetRow = rows.get(line) ?? { cells: [], copies: [], isHidden };
    workbook.countCells(Math.max(0, column + 1 - row.cells.length));
    row.cells[column] = cell;
    rows.set(line, row);
  }

  workbook.file.walk(path, {
    open: {
      ...inline.open,
      col({ min, max, hidden }) {
        // The ranges come in order, so none is gone through twice.
        const last = Math.min(Number(max), MOST_COLUMNS);
        for (nextColumn = Math.max(nextColumn, Number(min) - 1); nextColumn < last; nextColumn++)
          if (isTrue(hidden)) hiddenColumns.add(nextColumn);
      },
      row({ r, hidden }) {
        [line, column, isHidden] = [r ? Number(r) : line + 1, -1, isTrue(hidden)];
      },
      c({ r, t, s }) {
        column = r ? placeOf(r)[1] : column + 1;
        current = { type: t, style: s };
      },
      headerFooter: (attributes) => (printing = attributes),
      mergeCell: ({ ref = "" }) => merges.push(ref.split(":").map(placeOf)),
    },
    close: {
      ...inline.close,
      oddHeader: noteIn(margins.headers),
      oddFooter: noteIn(margins.footers),
      firstHeader: noteIn(margins.headers, "differentFirst"),
      firstFooter: noteIn(margins.footers, "differentFirst"),
      evenHeader: noteIn(margins.headers, "differentOddEven"),
      evenFooter: noteIn(margins.footers, "differentOddEven"),
      f: (formula) => Object.assign(current, { formula }),
      v: (value) => Object.assign(current, { value }),
      c: () => keep(readCell(workbook, current, inline.take())),
    },
  });
  for (const [first, last] of merges) if (first && last) fillMerged(workbook, rows, first, last);

  const gridRows: GridRow[] = [...rows].map(([line, { cells, copies, isHidden }]) => ({
    line,
    cells: Array.from(cells, (one) => one?.cell ?? null),
    ...(cells.some((one) => one?.number) && { numbers: cells.map((one) => one?.number) }),
    ...(cells.some((one) => one?.look !== undefined) && { looks: cells.map((one) => one?.look) }),
    ...(copies.length > 0 && { copies }),
    ...(isHidden && { isHidden }),
  }));
  return { rows: () => gridRows, hiddenColumns, above: [...margins.headers], below: [...margins.footers] };
}

function readCell(workbook: Workbook, attributes: Attributes, inline: Piece[]): SheetCell {
  const { type, value } = attributes;
  const style = workbook.styles[Number(attributes.style ?? 0)] ?? PLAIN_STYLE;
  const pieces = type === "s" && value?.trim() ? (workbook.strings[Number(value)] ?? [{ text: "#REF!" }]) : inline;
  const text = pieces.map((piece) => piece.text).join("");
  const read = text === "" && type !== "s" ? readValue(workbook, attributes, style) : { cell: text };
  if (style.hidesText && ["string", "boolean"].includes(typeof read.cell) && !read.number) return { ...read, look: "" };
  if (!style.isStruck && !pieces.some(({ isStruck }) => isStruck)) return read;
  const shown = text === "" ? [{ text: read.look ?? read.number?.shown ?? toText(read.cell) }] : pieces;
  const marked = shown.map(({ text, isStruck = style.isStruck }: Piece) => (isStruck ? STRUCK + text + STRUCK : text));
  const look = marked.join("").replaceAll(STRUCK + STRUCK, "");
  // In a table too, a struck-out 10 beside a 12 must not read as 1012.
  const isPartly = shown.some(({ isStruck = style.isStruck }: Piece) => !isStruck);
  return isPartly ? { cell: look } : { ...read, look };
}

function readValue(workbook: Workbook, { type, formula, value }: Attributes, style: Style): SheetCell {
  const isNumber = type === undefined || type === "n";
  const isUnsaved = value === undefined || (isNumber && (value === "" || (value === "0" && workbook.isUncalculated)));
  if (formula !== undefined && isUnsaved) return { cell: NOT_CALCULATED };
  if (!value?.trim()) return { cell: "" };
  if (type === "b") return { cell: isTrue(value) };
  if (type === "d") {
    const date = new Date(value.replace(/^(?=\d\d:)/, "1899-12-30T").replace(/(T[\d:.]+)$/, "$1Z"));
    return { cell: Number.isNaN(date.getTime()) ? value : date };
  }
  if (!isNumber || !Number.isFinite(Number(value))) return { cell: unescapeText(value) };
  return style.readNumber(Number(value));
}

/** A merged cell belongs to every place that it covers. A row that has nothing of its own stays empty. */
function fillMerged(workbook: Workbook, rows: Map<number, SheetRow>, [top, left]: Place, [bottom, right]: Place) {
  const cell = rows.get(top)?.cells[left];
  if (!cell) return;
  workbook.countCells(Math.max(0, bottom - top + 1) * Math.max(1, right - left + 1));
  for (let line = top; line <= bottom; line++) {
    const row = rows.get(line);
    for (let column = left; row && column <= right; column++) {
      row.cells[column] = cell;
      if (column > left) row.copies.push(column);
    }
  }
}

/** How many sheets of any kind a workbook has. Undefined if it cannot be opened, such as for a password. */
export function countSheets(name: string, zipped: Uint8Array): number | undefined {
  try {
    const parts = openPackage(name, zipped).relationshipsOf("xl/workbook.xml");
    return parts.filter(({ kind }) => kind.endsWith("sheet")).length;
  } catch {
    return undefined;
  }
}
