// Reads a text file.
import { wholeTextOf } from "../tables/source.ts";
import type { DocumentFile } from "./parts.ts";

/** Every line ends in "\n", so that offsets are the same whichever system saved the file. */
export async function readPlainText({ name, bytes, encoding }: DocumentFile): Promise<string> {
  const text = await wholeTextOf({ name, bytes: () => [bytes] }, encodingInXmlHeader(bytes) ?? encoding);
  return text.replace(/\r\n?/g, "\n");
}

/** A header that can be read byte by byte is not in UTF-16, whatever it says. */
export const encodingInXmlHeader = (bytes: Uint8Array) =>
  /^<\?xml[^>]*encoding=["'](?!utf-16)([\w-]+)/i.exec(Buffer.from(bytes.subarray(0, 200)).toString())?.[1];
