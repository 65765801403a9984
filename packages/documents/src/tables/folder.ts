// A folder of text files as a grid with the columns "file" and "text".
import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { cannotRead, checkRowCount, checkSize, explain, wholeTextOf } from "./source.ts";
import { type Grid, type GridRow, LIMITS } from "./types.ts";

export const FOLDER_HEADERS = ["file", "text"];

export async function folderGrid(folder: string, encoding: string | undefined): Promise<Grid> {
  const names: string[] = [];
  async function list(prefix: string): Promise<void> {
    for (const entry of await readdir(join(folder, prefix), { withFileTypes: true })) {
      if (/^(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(entry.name)) continue;
      if (entry.isDirectory()) await list(`${prefix}${entry.name}/`);
      else checkRowCount(names.push(prefix + entry.name));
    }
  }
  await list("").catch((cause) => Promise.reject(explain(folder, cause)));
  names.sort(new Intl.Collator("en", { numeric: true }).compare);

  async function readFile(name: string, line: number): Promise<GridRow> {
    const path = join(folder, name);
    try {
      const found = await stat(path);
      if (!found.isFile()) throw cannotRead(name, "it is not a file");
      checkSize(name, found.size, LIMITS.rowMegabytes);
      const text = await wholeTextOf({ name, bytes: () => createReadStream(path) }, encoding);
      return { line, cells: [name, text.trim() === "" ? null : text] };
    } catch (cause) {
      return { line, cells: [name, null], problem: explain(name, cause).message };
    }
  }

  async function* rows(): AsyncGenerator<GridRow> {
    for (const [index, name] of names.entries()) yield readFile(name, index + 1);
  }
  return { headers: FOLDER_HEADERS, rows };
}
