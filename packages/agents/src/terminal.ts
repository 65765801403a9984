// Yes-or-no questions at the terminal.
import { setTimeout as sleep } from "node:timers/promises";
import { alternativesOf, type Json } from "@loopwright/base";
import type { Question } from "@loopwright/engine";
import pLimit from "p-limit";
import type { ProposedCall } from "./types.ts";

/** A process has one terminal, however many agents ask at it. */
const oneAtATime = pLimit(1);
const TYPED_AHEAD_MS = 25;

/**
 * As `approve`, it asks about destructive calls and allows the rest. As `onQuestion`, it answers whatever takes a yes
 * or a no. With no terminal it decides nothing, so the run pauses or the call is denied.
 *
 * @example
 * ```ts
 * import { agent, askInTerminal, shell } from "loopwright/nodes";
 *
 * const helper = agent({ capabilities: [shell({ allow: ["git"] })], approve: askInTerminal });
 * ```
 */
export function askInTerminal(call: ProposedCall, context?: { signal?: AbortSignal }): Promise<boolean | "ask">;
export function askInTerminal(question: Question, context?: { signal?: AbortSignal }): Promise<boolean | undefined>;
export async function askInTerminal(asked: ProposedCall | Question, { signal }: { signal?: AbortSignal } = {}) {
  if ("prompt" in asked) {
    const options = alternativesOf(asked.schema, asked.schema);
    // A form that can be declined with `false` takes no yes.
    if (!options.some((option) => option.type === "boolean" && option.const !== false)) return undefined;
    return confirm(asked.prompt, asked.data, signal);
  }
  if (!asked.destructive) return true;
  return (await confirm(`Allow the call to ${asked.tool}?`, asked.args, signal)) ?? "ask";
}

async function confirm(prompt: string, data: Json | undefined, signal?: AbortSignal): Promise<boolean | undefined> {
  const { stdin, stderr } = process;
  return oneAtATime(async () => {
    if (!stdin.isTTY || stdin.readableEnded) return undefined;
    const { createInterface } = await import("node:readline/promises");
    signal?.throwIfAborted();
    const lines = createInterface({ input: stdin, output: stderr, terminal: false });
    const ended = new Promise<undefined>((resolve) => lines.once("close", () => resolve(undefined)));
    try {
      // Lines that were typed before the question appeared are read now, and dropped.
      await sleep(TYPED_AHEAD_MS, undefined, { signal });
      if (stdin.readableEnded) return undefined;
      // Never clipped: the part left out could be the part that matters.
      if (data !== undefined) stderr.write(`${visible(JSON.stringify(data, null, 2))}\n`);
      const typed = await Promise.race([lines.question(`${visible(prompt)} [y/N] `, { signal }), ended]);
      return /^y(es)?$/i.test(typed?.trim() ?? "");
    } finally {
      lines.close();
    }
  });
}

/** A model's text must not move the cursor, or reorder what the person reads. */
function visible(text: string): string {
  return text.replace(
    /(?!\n)[\p{Cc}\p{Bidi_Control}]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
