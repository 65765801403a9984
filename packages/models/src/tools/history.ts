// Makes the tool calls of a conversation acceptable to one provider, whichever models wrote them. The stored history is
// never changed.
import { isJsonObject } from "@loopwright/base";
import type { AssistantMessage, Message, ToolCall } from "../types.ts";
import { legalName } from "./names.ts";

export interface CallIdRules {
  /** A pattern for the ids that the provider accepts. */
  pattern?: string | undefined;
  /** The ids that this provider gave a message's calls, in order. Some hide a signature or the tool's name in them. */
  originalIds(message: AssistantMessage): readonly (string | undefined)[] | undefined;
}

/** Gives each call a valid name, valid arguments, and its original id or else another that is valid and unique. */
export function withValidCalls(messages: readonly Message[], { pattern = ".", originalIds }: CallIdRules): Message[] {
  const valid = new RegExp(pattern);
  const used = new Set<string>();
  // From the history's ids to the ones that are sent. A later call with the same id replaces the earlier one.
  const sentIds = new Map<string, string>();
  let counter = 0;

  function chooseId(...candidates: (string | undefined)[]): string {
    let id = candidates.find((each) => each && valid.test(each) && !used.has(each));
    while (id === undefined || used.has(id)) id = `call${String(counter++).padStart(5, "0")}`;
    used.add(id);
    return id;
  }

  return messages.map((message) => {
    if (message.role === "tool")
      return { ...message, tool_call_id: sentIds.get(message.tool_call_id) ?? message.tool_call_id };
    if (message.role !== "assistant" || !message.tool_calls) return message;
    const originals = originalIds(message);
    const unedited = originals?.length === message.tool_calls.length;
    const tool_calls = message.tool_calls.map(({ id, function: { name, arguments: args } }, index): ToolCall => {
      const sentId = chooseId(unedited ? originals[index] : undefined, id);
      sentIds.set(id, sentId);
      return {
        id: sentId,
        type: "function",
        function: {
          name: legalName(name),
          arguments: isJsonObject(args) ? args : "{}",
        },
      };
    });
    return { ...message, tool_calls };
  });
}
