// What the model is told after a bad reply.

import { clip } from "@loopwright/base";
import type { AssistantMessage, Attempt, Message, Problem } from "@loopwright/models";
import { showPlace } from "./place.ts";

/** A long list buries the first faults, and the rest are mostly repeats of them. */
const SHOWN = 20;
/** A runaway reply, sent back whole, would fill the model's context. */
const ECHOED = 100_000;

/** One line a problem, for a model or a developer. */
export function renderProblems(problems: readonly Problem[]): string {
  const lines = problems.slice(0, SHOWN).map(({ path, message, expected, received }) => {
    const facts = [expected && `expected ${expected}`, received && `received ${received}`].filter(Boolean).join(", ");
    return `- ${path.length > 0 ? `${showPlace(path)}: ` : ""}${message}${facts && ` (${facts})`}`;
  });
  if (problems.length > SHOWN) lines.push("- There are more problems than these.");
  return lines.join("\n");
}

/** A bad reply, and the message that asks for another try. Keys of format 1 depend on this wording: see format1.ts. */
export function correction({ reply, problems }: Attempt, format: "json" | "text"): [AssistantMessage, Message] {
  const ask = format === "json" ? "the whole corrected JSON value, and nothing else" : "the whole corrected text";
  return [
    // Providers refuse an empty message.
    { role: "assistant", content: reply.trim() === "" ? "(no reply)" : clip(reply, ECHOED) },
    { role: "user", content: `Your reply could not be used:\n${renderProblems(problems)}\n\nReply again with ${ask}.` },
  ];
}
