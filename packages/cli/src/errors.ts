// How a failure reaches the user: its code and message with no stack trace, and an exit code.
import { failureOf, redact } from "@loopwright/base";
import { userCodeLocation } from "./output/error-location.ts";
import { escapeControls, oneLine } from "./output/escape.ts";
import { EXIT, type Terminal } from "./terminal.ts";

export { failureOf };

/** The arguments, or a file that they name, are wrong. */
export class UsageError extends Error {
  readonly code = "bad_usage";
}

/** Turns anything that `make` throws into a usage error. For code that can fail only because of a flag. */
export function asUsage<T>(make: () => T): T {
  try {
    return make();
  } catch (cause) {
    throw new UsageError(failureOf(cause).message, { cause });
  }
}

export function exitCodeOf(error: unknown): number {
  const { code } = failureOf(error);
  if (code === "aborted") return EXIT.interrupted;
  return ["bad_usage", "invalid_input", "invalid_answer"].includes(code) ? EXIT.usage : EXIT.failed;
}

export function printError({ screen, env }: Terminal, error: unknown): void {
  const { red, dim } = screen.colors;
  const { code, message } = failureOf(error);
  const label = code === "bad_usage" || code === "failed" ? "error" : `error [${oneLine(code)}]`;
  screen.print(`${red(`${label}:`)} ${escapeControls(message)}`);
  if (code === "run_busy") screen.print("To take over, add --take-over.");
  const chain = causeChain(error);
  // The outermost error is Loopwright's own. What the user's code threw is among its causes.
  const origin = chain.slice(1).map(userCodeLocation).findLast(Boolean);
  if (origin && code !== "bad_usage" && code !== "aborted") screen.print(`Thrown at ${oneLine(origin)}`);
  if (!env.LOOPWRIGHT_DEBUG) return;
  for (const { stack, message } of chain) screen.print(dim(escapeControls(redact(stack ?? message))));
}

/** An error and its causes, outermost first. */
function causeChain(error: unknown): Error[] {
  const chain = new Set<Error>();
  for (let cause = error; cause instanceof Error && !chain.has(cause); cause = cause.cause) chain.add(cause);
  return [...chain];
}
