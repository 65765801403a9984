// Has the model fold the messages that have left the window into its notes on the conversation.
import type { Context } from "@loopwright/engine";
import {
  type ContentPart,
  cacheOnSuccess,
  callModel,
  finishedText,
  type Message,
  ModelError,
} from "@loopwright/models";
import { readText } from "@loopwright/nodes";
import type { Config } from "./options.ts";

const INSTRUCTIONS =
  "You keep the notes of a long conversation. Rewrite the notes so that they also cover the new messages. Keep " +
  "names, numbers, decisions, the user's wishes and whatever is unfinished. Reply with the notes alone, in at most 300 words.";

/** Gives `notes` rewritten to cover `conversation` too. */
export function summarize(
  notes: string | undefined,
  conversation: readonly Message[],
  { model, settings }: Config,
  ctx: Context,
): Promise<string> {
  const content = `Notes so far:\n${notes ?? "(none)"}\n\nNew messages:\n${conversation.map(asLine).join("\n")}`;
  const messages: Message[] = [
    { role: "system", content: INSTRUCTIONS },
    { role: "user", content },
  ];
  // Under key format 1 a call is identified by its request, so the wording above is part of the stored format.
  const identity = ctx.keyFormat === 1 ? undefined : { notes, conversation, settings };
  const work = (own: Context) =>
    cacheOnSuccess(async (cacheGroup) => {
      const reply = await callModel(model, { messages, settings }, own, { purpose: "summary", identity, cacheGroup });
      const reading = readText(finishedText(reply));
      if (reading.ok) return reading.value;
      throw new ModelError("invalid_output", "The model gave no summary of the earlier messages.");
    });
  return ctx.scope("summarize", work, { forgetOnError: true });
}

function asLine(message: Message): string {
  const { role, content } = message;
  const parts = typeof content === "string" ? [content] : (content ?? []).map(describePart);
  const calls = message.role === "assistant" ? (message.tool_calls ?? []) : [];
  return `${role}: ${[...parts, ...calls.map((call) => `${call.function.name}(${call.function.arguments})`)].join(" ")}`;
}

function describePart(part: ContentPart): string {
  if (part.type === "text") return part.text;
  return part.type === "file" ? `(file ${part.file.filename})` : "(image)";
}
