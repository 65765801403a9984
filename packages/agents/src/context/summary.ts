// Has the model fold the messages that are no longer sent into its notes on the conversation.
import { clip } from "@loopwright/base";
import type { Context } from "@loopwright/engine";
import {
  type ContentPart,
  cacheOnSuccess,
  callModel,
  estimateTokens,
  finishedText,
  type Message,
  ModelError,
} from "@loopwright/models";
import { readText } from "@loopwright/nodes";
import { isDeclined } from "../declined.ts";
import type { Config } from "../options.ts";

const INSTRUCTIONS =
  "You keep the notes of a long conversation. Rewrite the notes so that they also cover the new messages. Keep " +
  "names, numbers, decisions, the user's wishes and whatever is unfinished. Reply with the notes alone, in at most 300 words.";

const NOT_SUMMARIZED = "(Some earlier messages could not be summarised, and are left out.)";

/** Quiet, since whoever shows an agent's deltas would show the notes to the user. */
const AS_SUMMARY = { purpose: "summary", quiet: true };

/** The shares of the context for the new messages and for the notes. The rest is for the reply. */
const [NEW_SHARE, NOTES_SHARE] = [0.6, 0.125];
/** When not all fits at once, this much is kept of each tool result. */
const RESULT_CHARS = 600;
const SHORTEST_PIECE = 1000;

/** Gives `notes` rewritten to cover `conversation` too. `size` is that of the model's context, in estimated tokens. */
export async function summarize(
  notes: string | undefined,
  conversation: readonly Message[],
  { model, settings, size }: Pick<Config, "model" | "settings"> & { size: number },
  ctx: Context,
): Promise<string> {
  const fits = (content: string) => estimateTokens({ messages: [{ role: "user", content }] }) <= size * NEW_SHARE;
  const whole = conversation.map(asLine).join("\n");

  function ask(notes: string | undefined, text: string): Promise<string> {
    const messages: Message[] = [
      { role: "system", content: INSTRUCTIONS },
      { role: "user", content: `Notes so far:\n${notes ?? "(none)"}\n\nNew messages:\n${text}` },
    ];
    // Under key format 1 a call is identified by its request, so the wording above is part of the stored format.
    const identity =
      ctx.keyFormat === 1 ? undefined : { notes, conversation: text === whole ? conversation : text, settings };
    const mostChars = Math.floor(size * NOTES_SHARE * 4);
    const work = (own: Context) =>
      cacheOnSuccess(async (cacheGroup) => {
        const reply = await callModel(model, { messages, settings }, own, { ...AS_SUMMARY, identity, cacheGroup });
        // Notes that ran on too long are cut in any case. Failing on them would fail every later turn too.
        const reading = readText(finishedText(reply.finish === "length" ? { ...reply, finish: "stop" } : reply));
        if (reading.ok) return clip(reading.value, mostChars);
        throw new ModelError("invalid_output", "The model gave no summary of the earlier messages.");
      });
    /** After a second try, failing would fail every later turn too. The stored conversation is still whole. */
    function goOnWithout(error: unknown): string {
      if (!isDeclined(error)) throw error;
      // Notes must not repeat a text that the provider objects to.
      const kept = error.code === "invalid_output" ? [notes, text] : [NOT_SUMMARIZED, notes];
      return clip(kept.filter(Boolean).join("\n"), mostChars);
    }
    const twice = (own: Context) =>
      work(own).catch((error) => (isDeclined(error) ? work(own).catch(goOnWithout) : Promise.reject(error)));
    return ctx.scope("summarize", twice, { forgetOnError: true });
  }

  /** Text that is too long for one call is folded in by halves. */
  async function fold(notes: string | undefined, text: string): Promise<string> {
    const canSplit = text.length > SHORTEST_PIECE;
    try {
      if (fits(text) || !canSplit) return await ask(notes, text);
    } catch (error) {
      if (!(canSplit && error instanceof ModelError && error.reason === "context")) throw error;
    }
    const lineEnd = text.indexOf("\n", text.length / 2);
    const first = text
      .slice(0, lineEnd > 0 && lineEnd < text.length * 0.75 ? lineEnd : text.length / 2)
      .replace(/\p{Cs}$/u, "");
    return fold(await fold(notes, first), text.slice(first.length));
  }

  const briefly = (message: Message) =>
    message.role === "tool" ? clip(asLine(message), RESULT_CHARS) : asLine(message);
  return fold(notes, fits(whole) ? whole : conversation.map(briefly).join("\n"));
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
