// Shows a user's messages to the guards, before they are stored or sent to a model.

import { isFields, show, WorkflowError } from "@loopwright/base";
import type { Context, Deps } from "@loopwright/engine";
import type { ContentPart, Message } from "@loopwright/models";
import { type Definition, teamOf } from "./definition.ts";
import type { Guard } from "./types.ts";

/** The options of the run that the messages are for. */
interface Caller {
  deps?: object | undefined;
  signal?: AbortSignal | undefined;
  ctx?: Context<unknown> | undefined;
}

/** What the guards made of a message: its new text, or why it is blocked, or neither. */
type Verdict = { text?: string; blocked?: string };

const NO_REASON = "This message cannot be accepted.";

/**
 * The messages as the guards left them. Rejects with `blocked` if one is blocked. The guards of the agents that the
 * conversation can be handed to run now too, since by the time of a handoff the message has been stored.
 */
export async function guardMessages(first: Definition, messages: readonly Message[], caller: Caller) {
  const guards = [...teamOf(first).values()].flatMap(({ guard }) => guard ?? []);
  if (guards.length === 0) return messages;
  const guarded: Message[] = [];
  for (const message of messages) {
    // A malformed message passes here, and is refused by the state's schema.
    const isUsers = message?.role === "user" && (typeof message.content === "string" || Array.isArray(message.content));
    guarded.push(isUsers ? { ...message, content: await guardContent(guards, message.content, caller) } : message);
  }
  return guarded;
}

/** `guardMessages` for the input of an agent's workflow, which has not been checked yet. */
export async function guardInput(first: Definition, input: unknown, caller: Caller): Promise<unknown> {
  if (!isFields(input) || !Array.isArray(input.messages)) return input;
  return { ...input, messages: await guardMessages(first, input.messages, caller) };
}

async function guardContent(guards: readonly Guard[], content: string | readonly ContentPart[], caller: Caller) {
  const { ctx } = caller;
  const parts = typeof content === "string" ? [{ type: "text", text: content } as const] : content;
  const files = parts.filter((part) => part?.type !== "text");
  const text = parts.flatMap((part) => (part?.type === "text" ? [part.text] : [])).join("\n");
  const signal = AbortSignal.any([caller.signal ?? [], ctx?.signal ?? []].flat());
  const deps = { ...(ctx?.deps as Deps), ...caller.deps };

  const judge = () => runGuards(guards, text, { deps, signal, files });
  // In a node the verdict is a record, so that a resume goes on with the same message.
  const verdict = await (ctx ? ctx.record("guard", judge, { input: content }) : judge());
  if (verdict.blocked !== undefined) {
    const error = new WorkflowError("blocked", `A guard blocked the message: ${verdict.blocked}`);
    throw Object.assign(error, { reason: verdict.blocked });
  }
  if (verdict.text === undefined) return content;
  return typeof content === "string" ? verdict.text : [{ type: "text", text: verdict.text } as const, ...files];
}

async function runGuards(guards: readonly Guard[], original: string, context: Parameters<Guard>[1]): Promise<Verdict> {
  let text = original;
  for (const guard of guards) {
    const verdict = await guard(text, context);
    if (verdict === undefined || verdict === true || verdict === text) continue;
    if (verdict === false) return { blocked: NO_REASON };
    if (typeof verdict === "string" && verdict.trim() !== "") text = verdict;
    else if (typeof verdict === "object" && verdict?.allowed === false) {
      return { blocked: String(verdict.reason || NO_REASON) };
    } else {
      const fix = "Return nothing to allow the message, text to replace it, or { allowed: false, reason } to block it.";
      throw new TypeError(`A guard returned ${show(verdict)}. ${fix}`);
    }
  }
  return text === original ? {} : { text };
}
