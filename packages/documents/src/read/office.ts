// Reads a Word or Excel file. Both are zips of XML parts, and the name of the main part says which it is.
import { failureOf, WorkflowError } from "@loopwright/base";
import { toText } from "../tables/cells.ts";
import { cannotRead } from "../tables/source.ts";
import { openPackage, type Package } from "../tables/xlsx/package.ts";
import { xlsxGrids } from "../tables/xlsx/read.ts";
import { isLarge, readDocx } from "./docx.ts";
import { toRow } from "./flow.ts";
import { type DocumentFile, type Part, type Reading, toNotes } from "./parts.ts";

export async function readOffice(file: DocumentFile, reading: Reading): Promise<Part[]> {
  const { name, bytes } = file;
  try {
    const zip = openPackage(name, bytes);
    const main = zip.relationshipsOf("").find(({ kind }) => kind === "officeDocument")?.path ?? "";
    if (/^\/xl\//i.test(main)) return [...(await readSheets(file, reading)), ...notesOnDrawings(zip, main)];
    if (/^\/word\//i.test(main)) return readDocx(name, zip, main, reading);
  } catch (cause) {
    if (cause instanceof WorkflowError) throw cause;
    throw cannotRead(name, `it is damaged, or is cut short (${failureOf(cause).message})`, cause);
  }
  throw cannotRead(name, "it is a zip file, but not docx or xlsx. Unzip it, or save it as PDF");
}

/** What a person sees: each cell as its format shows it, and no hidden sheets, rows or columns. */
async function readSheets({ name, bytes }: DocumentFile, reading: Reading): Promise<Part[]> {
  const grids = (await xlsxGrids({ name, bytes: () => [bytes] })).filter(({ isHidden }) => !isHidden);
  const parts: Part[] = [];
  let [hasHiddenRows, hasHiddenCells] = [false, false];
  for (const grid of grids) {
    const lines = grids.length > 1 ? [`Sheet ${JSON.stringify(grid.sheet)}:`] : [];
    lines.push(...(grid.above ?? []).filter(Boolean));
    for await (const { cells, numbers, looks, copies, isHidden } of grid.rows()) {
      hasHiddenRows ||= Boolean(isHidden);
      if (isHidden) continue;
      const shown = cells.map((cell, index) =>
        cell === null || copies?.includes(index) ? "" : (looks?.[index] ?? numbers?.[index]?.shown ?? toText(cell)),
      );
      const isVisible = (_: string, index: number) => !grid.hiddenColumns?.has(index);
      hasHiddenCells ||= shown.some((text, index) => text !== "" && !isVisible(text, index));
      const line = toRow(shown.filter(isVisible));
      reading.count(line.length + 1);
      lines.push(line);
    }
    lines.push(...(grid.below ?? []).filter(Boolean));
    parts.push({ text: lines.join("\n") });
  }
  if (parts.every(({ text }) => text === "")) throw cannotRead(name, "it shows no cells");
  const notes = [
    hasHiddenRows && "Rows that are hidden or filtered out were not read.",
    hasHiddenCells && "Hidden columns were not read.",
  ];
  return [...parts, ...toNotes(notes)];
}

/** Text boxes and pictures float above a sheet, and are in no cell. */
function notesOnDrawings(zip: Package, workbook: string): Part[] {
  const drawings = zip.relationshipsOf(workbook).flatMap(({ path }) => zip.relationshipsOf(path));
  let [hasText, hasPicture, isInPicture] = [false, false, false];
  for (const { path } of drawings.filter(({ kind }) => kind === "drawing")) {
    zip.walk(path, {
      open: { pic: () => (isInPicture = true), ext: (size) => (hasPicture ||= isInPicture && isLarge(size)) },
      close: { pic: () => (isInPicture = false), t: (text) => (hasText ||= text.trim() !== "") },
    });
  }
  return toNotes([(hasText || hasPicture) && "Text boxes and pictures were not read. Save the file as PDF."]);
}
