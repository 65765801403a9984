// Long text goes to a model a page at a time.
import { z } from "zod";

/** Small enough that an agent's own cap on a result leaves the page, and the note at its end, whole. */
export const PAGE_CHARS = 15_000;

export const Offset = z.int().min(0).optional().describe("Where to go on from, when an earlier result said so.");

export function page(text: string, offset = 0, size = PAGE_CHARS): string {
  if (offset > 0 && offset >= text.length) {
    throw new Error(`Offset ${offset} is past the end: there are ${text.length} characters.`);
  }
  if (offset + size >= text.length) return text.slice(offset);

  let part = text.slice(offset, offset + size);
  const lineEnd = part.lastIndexOf("\n") + 1;
  if (lineEnd > size / 2) part = part.slice(0, lineEnd);
  else if (/[\ud800-\udbff]$/.test(part)) part += text.charAt(offset + size);
  const end = offset + part.length;
  return `${part}\n[Characters ${offset} to ${end} of ${text.length}. For more, call again with offset ${end}.]`;
}
