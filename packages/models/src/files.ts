// Files as parts of a message.
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { ContentPart, Message } from "./types.ts";

const MAX_FILE_BYTES = 20 * 1024 * 1024;

/** The formats that providers read, by how their files begin. A file's name is often wrong, or has no extension. */
const SIGNATURES = {
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8[79]a/,
  "image/webp": /^RIFF.{4}WEBP/s,
  "application/pdf": /^%PDF-/,
};

/** Documents that only `readDocument` reads: Office files, TIFF, BMP, UTF-16, and mails and pages in another encoding. */
const DOCUMENT_SIGNATURE = /^(PK\p{Cc}{2}|\xd0\xcf|II\*\p{Cc}|MM\p{Cc}\*|\xff\xfe|\xfe\xff)/u;
const DOCUMENT_NAME = /\.(eml|mht(ml)?|x?html?|bmp)$/i;
const ONLY_A_SOURCE = "data:application/octet-stream;base64,";

/**
 * Reads an image, a PDF or a text file, as one part of a user's message.
 * @example
 * ```ts
 * import { file, generate } from "loopwright/nodes";
 * await generate({ prompt: [{ role: "user", content: [{ type: "text", text: "Who sent this?" }, file("bill.pdf")] }] });
 * ```
 */
export function file(path: string | URL): ContentPart {
  if (!(path instanceof URL) && (typeof path !== "string" || path === "")) {
    throw new TypeError('file() takes a path, such as file("invoice.pdf").');
  }
  if (/^(https?|data):/i.test(String(path))) {
    throw new TypeError(
      'file() reads a file on this machine. For a URL, write { type: "image_url", image_url: { url } }.',
    );
  }
  const location = path instanceof URL ? fileURLToPath(path) : path;
  const [bytes, filename] = [readBytes(location), basename(location)];
  const isDocument =
    DOCUMENT_SIGNATURE.test(bytes.toString("latin1", 0, 4)) || (DOCUMENT_NAME.test(filename) && !isUtf8(bytes));
  const part: ContentPart = isDocument
    ? { type: "file", file: { filename, file_data: ONLY_A_SOURCE + bytes.toString("base64") } }
    : filePart(bytes, filename);
  paths.set(part, resolve(location));
  return part;
}

/** Kept beside the parts, so that no path is sent to a model. */
const paths = new WeakMap<ContentPart, string>();

/** The absolute path that `file()` made this part from. */
export const pathOfFile = (part: ContentPart) => paths.get(part);

/** Whether `file()` made this of a document that no model reads, such as a Word file. */
export const isOnlyASource = (part: MediaPart) =>
  part.type === "file" && Boolean(part.file.file_data?.startsWith(ONLY_A_SOURCE));

/** The file that `file()` made this part of. Undefined for a part that holds none, such as an image's URL. */
export function fileIn(part: ContentPart): { bytes: Uint8Array; name?: string | undefined } | undefined {
  if (part.type === "text") {
    const [header, name] = /^File (".*"):\n/.exec(part.text) ?? [];
    return header && name ? { bytes: Buffer.from(part.text.slice(header.length)), name: JSON.parse(name) } : undefined;
  }
  const [url = "", name] = part.type === "file" ? [part.file.file_data, part.file.filename] : [part.image_url?.url];
  const [header] = /^data:[^,]*;base64,/.exec(url) ?? [];
  return header ? { bytes: Buffer.from(url.slice(header.length), "base64"), name } : undefined;
}

/** The part for a file's bytes. Throws a TypeError if they are no image, PDF or UTF-8 text. */
export function filePart(bytes: Buffer, filename: string): ContentPart {
  const start = bytes.toString("latin1", 0, 12);
  const type = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
  if (!type) return { type: "text", text: `File ${JSON.stringify(filename)}:\n${toText(bytes, filename)}` };
  const url = `data:${type};base64,${bytes.toString("base64")}`;
  return type === "application/pdf"
    ? { type: "file", file: { filename, file_data: url } }
    : { type: "image_url", image_url: { url } };
}

/** Whether `filePart` made this text of a file. */
export const isAttachedText = (text: string) => /^File ".*":\n/.test(text);

function readBytes(path: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new TypeError(`file(): there is no file at ${path}.`);
  if (stats.size === 0) throw new TypeError(`file(): ${path} is empty.`);
  if (stats.size > MAX_FILE_BYTES)
    throw new TypeError(`file(): ${path} is over the limit of 20 MiB. As a source, give await openDocument(path).`);
  return readFileSync(path);
}

function toText(bytes: Buffer, filename: string): string {
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new TypeError(
      `The file ${filename} is not a PNG, JPEG, GIF or WebP image, a PDF, or UTF-8 text. Save it as one of those.`,
    );
  }
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}

type MediaPart = Exclude<ContentPart, { type: "text" }>;

/** The images and files in these messages. */
export function mediaParts(messages: readonly Message[]): MediaPart[] {
  return messages.flatMap(({ content }) =>
    Array.isArray(content) ? content.filter(({ type }) => type !== "text") : [],
  );
}

/** Names them for an error, such as ['an image', 'the file "a.pdf"']. */
export function describeMedia(messages: readonly Message[]): string[] {
  return [...new Set(mediaParts(messages).map(describePart))];
}

export function describePart(part: MediaPart): string {
  return part.type === "file" ? `the file ${JSON.stringify(part.file.filename)}` : "an image";
}
