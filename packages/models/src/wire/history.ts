// Makes a conversation acceptable to one provider, whichever models wrote it. The stored history is never changed.
import type { Json } from "loopwright";
import { z } from "zod";
import type { Target } from "../providers/target.ts";
import type { AssistantMessage, Message, ToolCall } from "../types.ts";

const Fields = z.record(z.string(), z.unknown());

/** What `message.extra` holds. Calls go by position, since an agent gives them ids of its own. */
const Extra = z.object({
  provider: z.string(),
  message: Fields.optional(),
  calls: z.array(Fields).optional(),
  /** The Responses API's reasoning items. */
  items: z.array(Fields).optional(),
});
type Extra = z.infer<typeof Extra>;

export function packExtra(
  target: Target,
  { message = {}, calls = [], items = [] }: Omit<Extra, "provider">,
): { extra?: Json } {
  const filled = (fields: object) => Object.keys(fields).length > 0;
  const kept = {
    ...(filled(message) && { message }),
    ...(calls.some(filled) && { calls }),
    ...(filled(items) && { items }),
  };
  return filled(kept) ? { extra: { provider: target.provider, ...kept } as Json } : {};
}

/** A message's extra fields, if they are this provider's. */
export function ownExtra(target: Target, message: AssistantMessage): Extra | undefined {
  const extra = message.extra === undefined ? undefined : Extra.safeParse(message.extra).data;
  return extra?.provider === target.provider ? extra : undefined;
}

/** Gives tool calls ids, names and arguments that the provider takes, even where a model got them wrong. */
export function legalHistory({ quirks }: Target, messages: readonly Message[]): Message[] {
  const ids = new Set(
    messages.flatMap((each) => (each.role === "assistant" ? (each.tool_calls ?? []) : [])).map(({ id }) => id),
  );
  const legal = new RegExp(quirks.callIds ?? "");
  const renumber = [...ids].some((id) => !legal.test(id));
  const renamed = new Map(renumber ? [...ids].map((id, index) => [id, `call${String(index).padStart(5, "0")}`]) : []);

  const legalCall = ({ id, function: { name, arguments: args } }: ToolCall): ToolCall => ({
    id: renamed.get(id) ?? id,
    type: "function",
    function: {
      name: name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed",
      arguments: isJsonObject(args) ? args : "{}",
    },
  });
  return messages.map((message) => {
    if (message.role === "tool")
      return { ...message, tool_call_id: renamed.get(message.tool_call_id) ?? message.tool_call_id };
    return message.role === "assistant" && message.tool_calls
      ? { ...message, tool_calls: message.tool_calls.map(legalCall) }
      : message;
  });
}

export function isJsonObject(text: string): boolean {
  if (!text.trimStart().startsWith("{") || !text.trimEnd().endsWith("}")) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
