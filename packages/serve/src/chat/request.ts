// Reads what `useChat` posts. It sends its whole copy of the conversation, of which only the last message is used.

import { isLabel } from "@loopwright/base";
import { z } from "zod";
import { parseRequest, RequestError } from "../errors.ts";
import { toUserMessage, type UserMessage } from "./user-message.ts";

export const Id = z.string().refine((id) => id.length <= 200 && isLabel(id), "must be 1 to 200 printable characters");

const Body = z.strictObject({
  id: Id,
  messages: z.array(z.looseObject({ id: Id, role: z.string() })).min(1),
  trigger: z.enum(["submit-message", "regenerate-message"]).default("submit-message"),
  messageId: Id.optional(),
});

const Parts = z.array(z.looseObject({ type: z.string() }));

const RespondedPart = z.looseObject({
  input: z.unknown().optional(),
  approval: z.looseObject({ id: Id, approved: z.boolean(), reason: z.string().max(2000).optional() }),
});

export type Approval = z.infer<typeof RespondedPart>;

interface AnyRequest {
  chatId: string;
  /** The id of the last message, which is the user's, or the assistant's with approvals. */
  messageId: string;
  /** The ids of all the assistant's messages in the request. */
  replyIds: string[];
}

export interface MessageRequest extends AnyRequest {
  kind: "send" | "edit" | "regenerate";
  message: UserMessage;
  /** The reply to regenerate, if the client names it. */
  replyId: string | undefined;
}

type ChatRequest = MessageRequest | (AnyRequest & { kind: "approve"; approvals: Approval[] });

export function readChatRequest(json: unknown): ChatRequest {
  const { id: chatId, messages, trigger, messageId } = parseRequest(Body, json);
  const badRoleAt = messages.findIndex(({ role }) => role !== "user" && role !== "assistant");
  if (badRoleAt >= 0) {
    throw new RequestError("forged_history", `messages.${badRoleAt}: a chat has only "user" and "assistant" messages.`);
  }

  // An approval may be in an earlier message, when the user has since sent one that was refused.
  const continued = messages.findLastIndex(({ id, role }) => id === messageId && role === "assistant");
  const index = continued >= 0 && trigger === "submit-message" ? continued : messages.length - 1;
  const last = messages[index] as (typeof messages)[number];
  const at = ["messages", index, "parts"];
  const parts = parseRequest(Parts, last.parts, at);
  const replyIds = messages.filter(({ role }) => role === "assistant").map(({ id }) => id);
  const common = { chatId, messageId: last.id, replyIds };
  if (last.role === "user") {
    const kind = trigger === "regenerate-message" ? "regenerate" : messageId === last.id ? "edit" : "send";
    return { ...common, kind, message: toUserMessage(parts, at), replyId: messageId };
  }

  const approvals = parts.flatMap((part, place) =>
    part.state === "approval-responded" ? [parseRequest(RespondedPart, part, [...at, place])] : [],
  );
  if (approvals.length === 0 || trigger !== "submit-message") {
    const problem = "The last message must be the user's, or the assistant's with the user's approvals in it.";
    throw new RequestError("forged_history", problem);
  }
  return { ...common, kind: "approve", approvals };
}
