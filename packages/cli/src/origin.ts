// The line of the user's own code that an error came from, which stands in for a stack trace.
import { isAbsolute, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder of all of Loopwright's packages. */
const OWN = fileURLToPath(new URL("../../", import.meta.url));
const FRAME = /^ {4}at (?:async )?(?:[^(]*? \()?(.+):(\d+):\d+\)?$/;

/** Such as "nodes/write.ts:12". The loader keeps a file's lines in place, but not its columns. */
export function originOf({ stack = "", message }: Error): string | undefined {
  // A message can quote anything, another stack trace included.
  for (const line of stack.replace(message, "").split("\n")) {
    const [, source = "", row] = FRAME.exec(line) ?? [];
    const file = source.startsWith("file:///") ? fileURLToPath(source) : source;
    if (isAbsolute(file) && !file.startsWith(OWN) && !file.split(sep).includes("node_modules"))
      return `${relative(".", file)}:${row}`;
  }
  return undefined;
}
