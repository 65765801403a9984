// The bytes and the text of a table, which can be read more than once.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { TextDecoder } from "node:util";
import { failureOf, formatNumber, invalid, WorkflowError } from "@loopwright/base";
import { LIMITS } from "./types.ts";

export interface Source {
  readonly name: string;
  readonly isFolder?: boolean;
  bytes(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

export function cannotRead(name: string, reason: string, cause?: unknown): WorkflowError {
  return invalid(`Cannot read ${name}: ${reason}.`, cause);
}

export function explain(name: string, cause: unknown): WorkflowError {
  if (cause instanceof WorkflowError) return cause;
  const { code, message } = failureOf(cause);
  return cannotRead(name, code === "ENOENT" ? "there is no such file" : message.replace(/\.$/, ""), cause);
}

export function checkSize(name: string, bytes: number, megabytes: number = LIMITS.megabytes): void {
  if (bytes > megabytes * 1e6) throw cannotRead(name, `it is over the limit of ${megabytes} MB. Split it`);
}

export function checkRowCount(count: number): void {
  if (count > LIMITS.rows) throw invalid(`A batch has at most ${formatNumber(LIMITS.rows)} lines. Split the file.`);
}

/** A file is read from the disk each time. A stream or a pipe can be read only once, so it is kept in memory. */
export async function openSource(name: string, given: string | AsyncIterable<Uint8Array | string>): Promise<Source> {
  try {
    if (typeof given === "string") {
      const found = await stat(given);
      if (found.isDirectory()) return { name, isFolder: true, bytes: () => [] };
      checkSize(name, found.size);
      if (found.isFile()) return { name, bytes: () => createReadStream(given, { highWaterMark: 16_384 }) };
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of typeof given === "string" ? createReadStream(given) : given) {
      chunks.push(Buffer.from(chunk));
      size += chunk.length;
      checkSize(name, size);
    }
    return { name, bytes: () => chunks };
  } catch (cause) {
    throw explain(name, cause);
  }
}

/** Excel's "Unicode Text" and PowerShell's output declare their encoding in their first two bytes. */
const MARKS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** A byte order mark is kept, as the first character. */
export async function* textOf({ name, bytes }: Source, named?: string): AsyncGenerator<string> {
  const encoding = named ?? "utf-8";
  try {
    let decoder: TextDecoder | undefined;
    for await (const chunk of bytes()) {
      decoder ??= new TextDecoder(MARKS[`${chunk[0]},${chunk[1]}`] ?? encoding, { fatal: true, ignoreBOM: true });
      yield decoder.decode(chunk, { stream: true });
    }
    if (decoder) yield decoder.decode();
  } catch (cause) {
    if (failureOf(cause).code !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw explain(name, cause);
    const fix = `Save it as UTF-8${named ? "" : ", or name its encoding, as in --encoding windows-1252"}`;
    throw cannotRead(name, `it is not ${encoding.toUpperCase()} text. ${fix}`, cause);
  }
}

/** Splits at "\n", "\r\n" and "\r". Node's readline also splits at U+2028, which JSON text may hold. */
export async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let unfinished = "";
  let endedInReturn = false;
  for await (const piece of pieces) {
    const lines = (endedInReturn ? piece.replace(/^\n/, "") : piece).split(/\r\n|\r|\n/);
    if (piece !== "") endedInReturn = piece.endsWith("\r");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    yield* lines;
  }
  if (unfinished !== "") yield unfinished;
}

export async function wholeTextOf(source: Source, encoding: string | undefined): Promise<string> {
  return (await text(textOf(source, encoding))).replace(/^\ufeff/, "");
}
