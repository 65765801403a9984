// A folder as a grid with the columns "file" and "text". Plain text is read at once. Any other document may take seconds,
// so its row has only a hash of the file until its text is needed.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import { openDocument } from "../read/document.ts";
import { cannotRead, checkRowCount, explain, wholeTextOf } from "./source.ts";
import { type Grid, type GridRow, LIMITS } from "./types.ts";

export const FOLDER_HEADERS = ["file", "text"];

const DOCUMENT_NAME = /\.(pdf|docx?|xlsx?|eml|mht(ml)?|x?html?)$/i;

/** Whether a file's text can be taken as it is. Plain text is trimmed, which would lose an empty first page. */
function isPlain(name: string, text: string): boolean {
  const mayBeMailOrPage = extname(name) === "" && /^(\s*<|[\w-]+:)/.test(text);
  return !mayBeMailOrPage && !/^(%PDF-|\{\\rtf|\s*\f)/.test(text) && !text.includes("\0");
}

/** The paths of the files at any depth, in order. Hidden files and those that a system leaves behind do not count. */
export async function filesIn(folder: string): Promise<string[]> {
  const names: string[] = [];
  async function list(prefix: string): Promise<void> {
    for (const entry of await readdir(join(folder, prefix), { withFileTypes: true })) {
      if (/^(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(entry.name)) continue;
      if (entry.isDirectory()) await list(`${prefix}${entry.name}/`);
      else checkRowCount(names.push(prefix + entry.name));
    }
  }
  await list("").catch((cause) => Promise.reject(explain(folder, cause)));
  return names.sort(new Intl.Collator("en", { numeric: true }).compare);
}

export async function folderGrid(folder: string, encoding: string | undefined): Promise<Grid> {
  const names = await filesIn(folder);
  // The rows are read several times over.
  const hashes = new Map<string, string>();

  async function readFile(name: string, line: number): Promise<GridRow> {
    const path = join(folder, name);
    try {
      const found = await stat(path);
      if (!found.isFile()) throw cannotRead(name, "it is not a file");
      const mayBePlain = !hashes.has(name) && !DOCUMENT_NAME.test(name) && found.size <= LIMITS.rowMegabytes * 1e6;
      const text = mayBePlain
        ? await wholeTextOf({ name, bytes: () => createReadStream(path) }, encoding).catch(() => undefined)
        : undefined;
      if (text?.trim() === "") throw cannotRead(name, "it is empty");
      if (text !== undefined && isPlain(name, text)) return { line, cells: [name, text] };

      const hash = hashes.get(name) ?? (await hashFile(path));
      hashes.set(name, hash);
      const open = (signal?: AbortSignal) => openDocument(path, { name, encoding, signal });
      return { line, cells: [name, null], document: { hash, open } };
    } catch (cause) {
      return { line, cells: [name, null], problem: explain(name, cause).message };
    }
  }

  async function* rows(): AsyncGenerator<GridRow> {
    for (const [index, name] of names.entries()) yield readFile(name, index + 1);
  }
  return { headers: FOLDER_HEADERS, rows };
}

export async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}
