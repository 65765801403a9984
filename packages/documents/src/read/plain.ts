// Reads a text file.
import { wholeTextOf } from "../tables/source.ts";
import type { DocumentFile } from "./parts.ts";

/** Every line ends in "\n", so that offsets are the same whichever system saved the file. */
export async function readPlainText({ name, bytes, encoding }: DocumentFile): Promise<string> {
  return (await wholeTextOf({ name, bytes: () => [bytes] }, encoding)).replace(/\r\n?/g, "\n");
}
