// PDFium shows what it can of a damaged stream, and says nothing. A compressed stream has a checksum, so we look.
import { constants, inflateSync } from "node:zlib";
import { failureOf } from "@loopwright/base";

/** A page's text is far smaller than this. Larger streams are pictures and fonts. */
const LARGEST_STREAM = 2_000_000;
/** The check ends after this many unpacked bytes. */
const BUDGET = 200_000_000;

const COMPRESSED = /\/Filter\s*\[?\s*\/FlateDecode/;

export function hasBrokenStream(bytes: Uint8Array): boolean {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  let [from, unpacked] = [0, 0];
  while (unpacked < BUDGET) {
    const keyword = file.indexOf("stream", from);
    if (keyword === -1) break;
    const before = file.toString("latin1", Math.max(from, keyword - 1000), keyword);
    from = keyword + "stream".length;
    if (!before.trimEnd().endsWith(">>")) continue;
    const start = from + (/^[ \t]*\r?\n?/.exec(file.toString("latin1", from, from + 6))?.[0].length ?? 0);
    const end = file.indexOf("endstream", start);
    if (end === -1) break;
    from = end + "endstream".length;
    if (!COMPRESSED.test(before.slice(before.lastIndexOf("endobj") + 1))) continue;
    try {
      // Some producers leave the checksum out, which is no damage.
      const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: LARGEST_STREAM };
      unpacked += inflateSync(file.subarray(start, end), options).length;
    } catch (cause) {
      if (failureOf(cause).code === "Z_DATA_ERROR") return true;
      unpacked += LARGEST_STREAM;
    }
  }
  return false;
}
