// A caller's prompt as a list of messages.

import { show } from "@loopwright/base";
import { describePart, isOnlyASource, type Message, mediaParts } from "@loopwright/models";

export type Prompt = string | readonly Message[];

const ROLES = ["system", "user", "assistant", "tool"];

/** `where` and `name` say whose prompt it is in errors. */
export function toMessages(where: string, prompt: unknown, name = '"prompt"'): readonly Message[] {
  if (typeof prompt === "string" && prompt.trim() !== "") return [{ role: "user", content: prompt }];
  if (Array.isArray(prompt) && prompt.length > 0 && prompt.every((message) => ROLES.includes(message?.role))) {
    const unreadable = mediaParts(prompt).find(isOnlyASource);
    if (!unreadable) return prompt;
    throw new TypeError(
      `${where}: a model cannot read ${describePart(unreadable)}. Give it as "source", or send the text from readDocument().`,
    );
  }
  const wanted = 'text, or a list of messages such as [{ role: "user", content: "Hello" }]';
  throw new TypeError(`${where}: ${name} must be ${wanted}, but it is ${show(prompt)}.`);
}

/** Joins `before`, the conversation's own system message and `after` into one, since many chat templates allow no second. */
export function withSystem(conversation: readonly Message[], before?: string, after?: string): Message[] {
  const [first, ...rest] = conversation;
  const own = first?.role === "system" ? first.content : undefined;
  const content = [before, own, after].filter(Boolean).join("\n\n");
  const turns = own === undefined ? [...conversation] : rest;
  return content === "" ? turns : [{ role: "system", content }, ...turns];
}
