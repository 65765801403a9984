// What a caller may give as a `source`: text, a file, or a document that has been read already.
import { createHash } from "node:crypto";
import { invalid, isFields, rule } from "@loopwright/base";
import { type Context, placeOf } from "@loopwright/engine";
import { type ContentPart, fileIn, pathOfFile } from "@loopwright/models";
import type { Range } from "./ranges.ts";
import { withReading } from "./reading.ts";

/** A text, with what is known of how it was read. */
export interface SourceDocument {
  readonly text: string;
  /** It came from a file that has pages, even if only one. */
  readonly paged?: boolean | undefined;
  /** The stretches that OCR was not sure of. */
  readonly unsure?: readonly Range[] | undefined;
  /** A sentence for each page or attachment that could not be read. */
  readonly unread?: readonly string[] | undefined;
}

export type SourceOption = string | ContentPart | SourceDocument;

export const SOURCE = rule(
  'text, or a file such as file("invoice.pdf")',
  (value) => typeof value === "string" || (isFields(value) && ("type" in value || typeof value.text === "string")),
);

/** In a run, a file is read once and is known by its content. Its text is stored, and its bytes are not. */
export async function toDocument(
  where: string,
  source: SourceOption,
  ctx: Context<unknown> | undefined,
  signal: AbortSignal | undefined,
): Promise<SourceDocument> {
  if (typeof source === "string") return withReading(source, ctx && placeOf(ctx).labels.document);
  if (!("type" in source)) return source;
  const file = fileIn(source);
  if (!file) throw invalid(`${where}: "source" takes a file from file(…), not a URL or another part of a message.`);
  const path = pathOfFile(source);
  // The path is stored only so that a reviewer can be shown the original.
  const read = async (): Promise<SourceDocument & { file?: string }> => {
    const { openDocument } = await import("@loopwright/documents");
    const document = await openDocument(file.bytes, { name: file.name, signal: signal ?? ctx?.signal });
    return { ...document, ...(path && { file: path }) };
  };
  return ctx ? ctx.record("document", read, { input: createHash("sha256").update(file.bytes).digest("hex") }) : read();
}
