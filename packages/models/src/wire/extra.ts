// A provider's own fields on an assistant message. They are kept in `message.extra`, and go back to that provider only.
import type { Json } from "@loopwright/base";
import { z } from "zod";
import type { Target } from "../providers/target.ts";
import { withValidCalls } from "../tools/history.ts";
import type { AssistantMessage, Message } from "../types.ts";

const AnyFields = z.record(z.string(), z.unknown());

/** Calls go by position, since an agent gives them ids of its own. */
const Extra = z.object({
  provider: z.string(),
  message: AnyFields.optional(),
  calls: z.array(AnyFields).optional(),
  /** The provider's id for each call, or "" where it gave none. */
  ids: z.array(z.string()).optional(),
  /** The Responses API's reasoning items. */
  items: z.array(AnyFields).optional(),
});
type Extra = z.infer<typeof Extra>;

export function packExtra(
  target: Target,
  { message = {}, calls = [], ids = [], items = [] }: Omit<Extra, "provider">,
): { extra?: Json } {
  const filled = (fields: object) => Object.keys(fields).length > 0;
  const kept = {
    ...(filled(message) && { message }),
    ...(calls.some(filled) && { calls }),
    ...(ids.some(Boolean) && { ids }),
    ...(filled(items) && { items }),
  };
  return filled(kept) ? { extra: { provider: target.provider, ...kept } as Json } : {};
}

/** A message's extra fields, if they are this provider's. */
export function ownExtra(target: Target, message: AssistantMessage): Extra | undefined {
  const extra = message.extra === undefined ? undefined : Extra.safeParse(message.extra).data;
  return extra?.provider === target.provider ? extra : undefined;
}

/** The conversation with the call ids that this provider gave, or ones that it accepts. */
export function historyFor(target: Target, messages: readonly Message[]): Message[] {
  return withValidCalls(messages, {
    pattern: target.quirks.callIds,
    originalIds: (message) => ownExtra(target, message)?.ids,
  });
}
