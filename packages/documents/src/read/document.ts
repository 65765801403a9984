// Opens a file of any format that we read, and joins its parts into one text.
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { checkRules, invalid, is, showValue } from "@loopwright/base";
import { cannotRead, checkSize, explain, openSource } from "../tables/source.ts";
import { readParts } from "./formats.ts";
import { LIMITS, overLimit, type Page, type Part, type Range } from "./parts.ts";

/** A file's text, and what is known of how it was read. It is plain JSON, and can be given as a `source`. */
export interface Document {
  /** "\f" stands between pages. */
  readonly text: string;
  /** It came from a file that has pages, even if only one. */
  readonly paged: boolean;
  /** The stretches of `text` that OCR was not sure of. */
  readonly unsure: readonly { readonly start: number; readonly end: number }[];
  /** A sentence for each page or attachment that was left out. It also stands in `text`, in square brackets. */
  readonly unread: readonly string[];
}

export interface DocumentOptions {
  /** The file's name, if it is given as bytes. */
  name?: string | undefined;
  /** Of text that does not declare its own, such as "windows-1252". The default is UTF-8. */
  encoding?: string | undefined;
  signal?: AbortSignal | undefined;
}

export type DocumentInput = string | URL | Uint8Array;

const OPTIONS = { name: is.text, encoding: is.text, signal: is.signal };

/**
 * The text of a PDF, a scan or photo, a Word or Excel file, a mail, a web page or a text file.
 *
 * @example
 * ```ts
 * import { readDocument } from "loopwright/documents";
 *
 * const pages = (await readDocument("invoice.pdf")).split("\f");
 * ```
 */
export async function readDocument(input: DocumentInput, options: DocumentOptions = {}): Promise<string> {
  return (await readWhole(input, options, false)).document.text;
}

/**
 * Like `readDocument`, but also says which parts were left out, and which words OCR was not sure of.
 *
 * @example
 * ```ts
 * import { openDocument } from "loopwright/documents";
 *
 * const { text, unsure, unread } = await openDocument("scan.png");
 * console.log(unread, unsure.map(({ start, end }) => text.slice(start, end)));
 * ```
 */
export async function openDocument(input: DocumentInput, options: DocumentOptions = {}): Promise<Document> {
  return (await readWhole(input, options, false)).document;
}

export async function readWhole(input: DocumentInput, options: DocumentOptions, keepsBoxes: boolean) {
  checkRules("Reading a document", options, OPTIONS);
  const { encoding, signal } = options;
  const given = input instanceof URL && input.protocol === "file:" ? fileURLToPath(input) : input;
  const name = options.name ?? (typeof given === "string" ? given : "the document");
  let length = 0;
  function count(characters: number): void {
    length += characters;
    if (length > LIMITS.characters) throw overLimit(name, LIMITS.characters, "characters");
  }
  try {
    signal?.throwIfAborted();
    const file = { name, bytes: await bytesOf(name, given), encoding };
    return join(await readParts(file, { keepsBoxes, signal, count }));
  } catch (cause) {
    signal?.throwIfAborted();
    throw explain(name, cause);
  }
}

async function bytesOf(name: string, input: DocumentInput): Promise<Uint8Array> {
  if (input instanceof Uint8Array) {
    checkSize(name, input.length, LIMITS.megabytes);
    return input;
  }
  if (input instanceof URL || /^https?:\/\//i.test(String(input)))
    throw invalid("A document is read from this machine. Download it, and give its bytes.");
  if (typeof input !== "string") throw invalid(`A document is a path or a Uint8Array, not ${showValue(input)}.`);
  const source = await openSource(name, input);
  if (source.isFolder) throw cannotRead(name, "it is a folder");
  return buffer(source.bytes() as AsyncIterable<Uint8Array>);
}

/** Text that stands before a page, such as the mail that a PDF came with, counts as part of that page. */
function join(parts: readonly Part[]): { document: Document; pages: (Page & Range & { number: number })[] } {
  let text = "";
  let number = 1;
  const unsure: Range[] = [];
  const pages: (Page & Range & { number: number })[] = [];
  for (const [index, part] of parts.entries()) {
    const isNewPage = parts[index - 1]?.page && (part.page || part.text);
    const separator = index === 0 ? "" : isNewPage ? "\f" : "\n\n";
    const start = text.length + separator.length;
    const note = part.unread ? `${part.text && "\n\n"}[${part.unread}]` : "";
    const added = separator + part.text + note;
    text += added;
    number += added.split("\f").length - 1;
    for (const range of part.unsure ?? []) unsure.push({ start: start + range.start, end: start + range.end });
    if (part.page) pages.push({ ...part.page, number, start, end: text.length });
  }
  return {
    document: { text, paged: pages.length > 0, unsure, unread: parts.flatMap((part) => part.unread ?? []) },
    pages,
  };
}
