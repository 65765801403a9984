// Reads settings and keys from a .env file.
import { statSync } from "node:fs";
import { parseEnv } from "node:util";
import type { Terminal } from "../terminal.ts";
import { readText } from "./read.ts";

/** Node 20's parser leaves indentation, blank lines and indented comments in the name that follows them. */
const NAME_AT_END = /(?:^|\n)\s*(?:export\s+)?([\w.-]+)\s*$/;

/** At a line such as "=====", it would stop reading. */
const RULE = /^[ \t]*={3,}.*$/gm;

/** Adds the file's variables to `env`, but for those that are set already. */
export async function loadEnvFile(terminal: Terminal, file: string, env: NodeJS.ProcessEnv): Promise<void> {
  // A folder named .env is a Python environment.
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory() !== false) return;
  const text = (await readText(terminal, file)).replace(/\r\n?/g, "\n").replace(RULE, "");
  for (const [key, value] of Object.entries(parseEnv(text))) {
    const [, name] = NAME_AT_END.exec(key) ?? [];
    if (name) env[name] ??= value;
  }
}
