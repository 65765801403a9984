// The text of one write: a JSON list of entries. It starts with a string that names the format and holds a checksum of
// the rest of the text and of the write's number. So a write that was changed, lost or moved on disk is refused instead
// of being taken for the truth. Writes of format 1 have no such string.

export const FORMAT = 3;

const headOf = (format: number) => `["store format ${format}: upgrade Loopwright #`;
const HEAD = headOf(FORMAT);
const DIGITS = 8;
const BODY_AT = HEAD.length + DIGITS + '",'.length;

/** 32-bit FNV-1a over UTF-16 units, which needs no encoding pass. A change to any one character changes it. */
function checksum(text: string, from: number, index: number): string {
  let sum = Math.imul(0x811c9dc5 ^ index, 0x01000193);
  for (let at = from; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return (sum >>> 0).toString(16).padStart(DIGITS, "0");
}

/** `list` is the JSON of a list that is not empty. `index` is the write's number. */
export function withChecksum(list: string, index: number): string {
  return `${HEAD}${checksum(list, 1, index)}",${list.slice(1)}`;
}

/** Reads a write of any format. `what` names it in an error. */
export function readChecked(text: string, index: number, what: () => string): { format: number; items: unknown[] } {
  const stated = Number(/^\["store format (\d+):/.exec(text)?.[1]);
  if (stated > FORMAT) {
    throw new Error(
      `${what()} has store format ${stated}, and this Loopwright reads up to ${FORMAT}. Upgrade Loopwright.`,
    );
  }
  if (text.startsWith(`${headOf(stated)}${checksum(text, BODY_AT, index)}",`)) {
    return { format: stated, items: JSON.parse(text).slice(1) };
  }
  const damaged = (cause?: unknown) =>
    new Error(`${what()} has been damaged since it was stored. Restore the store from a backup.`, { cause });
  if (!text.startsWith("[{") && text !== "[]") throw damaged();
  try {
    return { format: 1, items: JSON.parse(text) };
  } catch (cause) {
    throw damaged(cause);
  }
}
