// Finds the line of the user's own code that threw an error. It is printed instead of a stack trace.
import { isAbsolute, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder of all of Loopwright's packages. */
const PACKAGES_FOLDER = fileURLToPath(new URL("../../../", import.meta.url));
const STACK_LINE = /^ {4}at (?:async )?(?:[^(]*? \()?(.+):(\d+):\d+\)?$/;

/** Such as "nodes/write.ts:12". The loader keeps a file's lines in place, but not its columns. */
export function userCodeLocation({ stack = "", message }: Error): string | undefined {
  // A message can quote anything, another stack trace included.
  for (const line of stack.replace(message, "").split("\n")) {
    const [, source = "", row] = STACK_LINE.exec(line) ?? [];
    const file = source.startsWith("file:///") ? fileURLToPath(source) : source;
    if (isAbsolute(file) && !file.startsWith(PACKAGES_FOLDER) && !file.split(sep).includes("node_modules"))
      return `${relative(".", file)}:${row}`;
  }
  return undefined;
}
