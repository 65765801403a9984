import { delimiter, isAbsolute, join, resolve } from "node:path";
import { checkRules, is, isFields, type Redact, redactor, required, rule, secretIn } from "@loopwright/base";
import { z } from "zod";
import { type Capability, TIMEOUT, tool } from "../tools/tool.ts";
import { splitCommand } from "./command.ts";
import { PAGE_CHARS } from "./page.ts";
import { FOLDER } from "./paths.ts";

export interface ShellOptions {
  /** How a command may start: a program ("ls"), or a program and its first arguments ("git status"). */
  allow: readonly string[];
  /** The default is 30,000. */
  timeoutMs?: number | undefined;
  /** Where commands run. The default is the current folder. */
  cwd?: string | undefined;
  /** Added to this process's environment, once its secrets have been taken out. */
  env?: Readonly<Record<string, string>> | undefined;
  /** The middle of longer output is left out. The default is 15,000. */
  maxOutputChars?: number | undefined;
}

const RULES = {
  allow: required(
    rule(
      'a list of the commands to allow, such as ["git status"]',
      (list) => Array.isArray(list) && list.length > 0 && list.every((entry) => is.text.test(entry) && entry.trim()),
    ),
  ),
  timeoutMs: TIMEOUT,
  cwd: FOLDER,
  env: rule("an object of strings", (env) => isFields(env) && Object.values(env).every(is.text.test)),
  maxOutputChars: rule("a whole number from 2", (count) => is.count.test(count) && Number(count) >= 2),
};

/**
 * Lets an agent run the programs in `allow`. It is no sandbox: they can do whatever this process can.
 *
 * @example
 * ```ts
 * import { agent, shell } from "loopwright/nodes";
 *
 * const historian = agent({ capabilities: [shell({ allow: ["git log", "git show"] })] });
 * ```
 */
export function shell(options: ShellOptions): Capability {
  checkRules("shell()", options, RULES);
  const settings = { ...options, cwd: resolve(options.cwd ?? ".") };
  const allowed = settings.allow.map(toPrefix);
  const choices = settings.allow.map((entry) => JSON.stringify(entry)).join(", ");

  function checkCommand(command: string): string[] {
    const words = splitCommand(command);
    if (allowed.some((prefix) => prefix.every((word, index) => word === words[index]))) return words;
    throw new Error(`That command is not allowed. It must start with exactly one of: ${choices}.`);
  }
  // The schema tries the command too, so that nobody is asked to approve one that cannot run.
  const Command = z
    .string()
    .max(100_000, { abort: true })
    .superRefine((command, ctx) => {
      try {
        checkCommand(command);
      } catch (error) {
        ctx.addIssue((error as Error).message);
      }
    });

  const runCommand = tool({
    name: "run_command",
    description: `Run one program and get its output and exit code. The command must start with one of: ${choices}.`,
    input: z.strictObject({ command: Command.describe("The program and its arguments.") }),
    destructive: true,
    alone: true,
    run: async ({ command }, { signal }) => execute(checkCommand(command), settings, signal),
  });
  return {
    id: "shell",
    instructions:
      "Commands do not go through a shell: quotes work, but pipes, redirection, variables, wildcards and cd do not. They get no input.",
    tools: [runCommand],
  };
}

function toPrefix(entry: string): string[] {
  try {
    return splitCommand(entry.trim());
  } catch (cause) {
    const fix = 'Give a program and any first arguments, such as "git status": whatever follows them is allowed.';
    throw new TypeError(`In shell(), "allow" cannot hold ${JSON.stringify(entry)}. ${fix}`, { cause });
  }
}

async function execute(
  [program = "", ...args]: string[],
  settings: ShellOptions & { cwd: string },
  signal: AbortSignal,
): Promise<string> {
  const { cwd, timeoutMs = 30_000, maxOutputChars = PAGE_CHARS } = settings;
  const env = { ...withoutSecrets(process.env), ...settings.env };
  const file = await locate(program, cwd, env.PATH ?? process.env.PATH ?? "");
  const { startTree } = await import("./process-tree.ts");
  signal.throwIfAborted();
  const tree = await startTree(file, args, { cwd, env });

  const output = clippedText(maxOutputChars);
  tree.child.stdin.end();
  for (const pipe of [tree.child.stdout, tree.child.stderr]) pipe.setEncoding("utf8").on("data", output.add);

  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    tree.stop();
  }, timeoutMs);
  const stop = () => tree.stop();
  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();
  const ending = await tree.exited;
  clearTimeout(timer);
  signal.removeEventListener("abort", stop);
  // What it left running in the background goes too.
  await tree.stop();

  signal.throwIfAborted();
  const text = output.text(redactor({ ...process.env, ...settings.env }));
  if (timedOut) throw new Error(`The command was stopped after ${timeoutMs} ms. Its output so far:\n${text}`);
  return `${text}${text === "" || text.endsWith("\n") ? "" : "\n"}[${ending}]`;
}

function withoutSecrets(env: NodeJS.ProcessEnv): Record<string, string> {
  const entries = Object.entries(env as Record<string, string>);
  return Object.fromEntries(entries.filter(([name, value]) => secretIn(name, value) === undefined));
}

/** Looks only in PATH's absolute folders, so that a file in `cwd` cannot stand in for an allowed program. */
async function locate(program: string, cwd: string, path: string): Promise<string> {
  const { default: which } = await import("which");
  const folders = path.split(delimiter).filter((folder) => isAbsolute(folder));
  const places = /[\\/]/.test(program) ? [resolve(cwd, program)] : folders.map((folder) => join(folder, program));
  for (const place of places) {
    const found = await which(place, { nothrow: true });
    if (found) return found;
  }
  throw new Error(`${JSON.stringify(program)} is allowed, but no such program is installed.`);
}

/** Keeps the start and the end of a stream of text, in bounded memory. Errors tend to come last. */
function clippedText(limit: number) {
  const half = Math.floor(limit / 2);
  let head = "";
  let tail = "";
  let total = 0;
  return {
    add(chunk: string): void {
      total += chunk.length;
      const room = limit - half - head.length;
      head += chunk.slice(0, room);
      tail = (tail + chunk.slice(room)).slice(-half);
    },
    text(redact: Redact): string {
      if (total <= limit) return redact(head + tail);
      const parts = [redact(head, "end"), `[${total - limit} characters left out]`, redact(tail, "start")];
      return parts.join("\n").replace(/\p{Cs}/gu, "");
    },
  };
}
