// A user's message, between the AI SDK's parts and the model's.

import { quote } from "@loopwright/base";
import { type ContentPart, filePart, type Message } from "@loopwright/models";
import { z } from "zod";
import { parseRequest, RequestError } from "../errors.ts";
import type { UiPart } from "./protocol.ts";

export type UserMessage = Extract<Message, { role: "user" }>;

const MAX_PARTS = 50;

const Part = z.discriminatedUnion(
  "type",
  [
    z.looseObject({ type: z.literal("text"), text: z.string() }),
    z.looseObject({ type: z.literal("file"), url: z.string(), filename: z.string().max(255).optional() }),
  ],
  'a part must be of type "text" or "file"',
);

const DATA_URL = /^data:([^;,]{0,200})(?:;[^;,]{1,200})?;base64,/i;

export function toUserMessage(given: unknown, at: readonly (string | number)[]): UserMessage {
  const parts = parseRequest(z.array(Part).max(MAX_PARTS), given, at).flatMap((part): ContentPart[] => {
    if (part.type === "file") return [toFilePart(part)];
    return part.text.trim() === "" ? [] : [{ type: "text", text: part.text }];
  });
  const [first] = parts;
  if (!first) throw new RequestError("invalid_input", "The message is empty.");
  return { role: "user", content: parts.length === 1 && first.type === "text" ? first.text : parts };
}

function toFilePart({ url, filename = "file" }: { url: string; filename?: string | undefined }): ContentPart {
  const refuse = (problem: string) => new RequestError("invalid_input", `The file ${quote(filename)} ${problem}.`);
  // Any other URL would have the model's server fetch an address of the caller's choice.
  const [header] = DATA_URL.exec(url) ?? [];
  const base64 = url.slice(header?.length);
  if (!header || !base64 || /[^A-Za-z0-9+/=]/.test(base64)) throw refuse("must be a base64 data: URL, and not empty");
  try {
    // The bytes decide, since a browser takes the type from the file's name.
    return filePart(Buffer.from(base64, "base64"), filename);
  } catch {
    throw refuse("is not a PNG, JPEG, GIF or WebP image, a PDF, or UTF-8 text. Save it as one of those");
  }
}

export function toUiParts({ content }: UserMessage): UiPart[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return content.map((part) => {
    if (part.type === "text") return { type: "text", text: part.text };
    const { file_data: url, filename } =
      part.type === "file" ? part.file : { file_data: part.image_url.url, filename: undefined };
    return { type: "file", mediaType: DATA_URL.exec(url)?.[1] ?? "image/*", url, filename };
  });
}
