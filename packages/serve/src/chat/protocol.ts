// The part of the AI SDK's UI message protocol that a chat uses: the chunks of a stream, and the messages they build.
import type { Citation } from "@loopwright/agents";

/** How a turn stands. It is sent as `metadata.status` of the assistant's message. */
export type TurnStatus = "running" | "done" | "paused" | "stopped" | "limit" | "failed";

export type TextKind = "text" | "reasoning";

export type Chunk =
  | { type: "start"; messageId: string; messageMetadata: { status: "running" } }
  | { type: "start-step" | "finish-step" | "reset-step" | "abort" }
  | { type: `${TextKind}-${"start" | "end"}`; id: string }
  | { type: `${TextKind}-delta`; id: string; delta: string }
  | { type: "tool-input-available"; toolCallId: string; toolName: string; input: unknown; providerExecuted: true }
  | { type: "tool-approval-request"; toolCallId: string; approvalId: string }
  | { type: "tool-approval-response"; toolCallId: string; approvalId: string; approved: boolean }
  | { type: "tool-output-available"; toolCallId: string; output: unknown }
  | { type: "tool-output-error"; toolCallId: string; errorText: string }
  | { type: "tool-output-denied"; toolCallId: string }
  | {
      type: "source-document";
      sourceId: string;
      mediaType: string;
      title: string;
      providerMetadata: { loopwright: Citation };
    }
  | { type: "message-metadata"; messageMetadata: { status: TurnStatus } }
  | { type: "error"; errorText: string }
  | { type: "finish"; finishReason: "stop" | "tool-calls" | "other" };

export interface UiPart {
  type: string;
  [field: string]: unknown;
}

export interface UiMessage {
  id: string;
  role: "user" | "assistant";
  parts: UiPart[];
  metadata?: { status: TurnStatus };
}

export const STREAM_HEADERS = { "x-vercel-ai-ui-message-stream": "v1" };
export const END_OF_STREAM = "data: [DONE]\n\n";

export const toEventText = (chunks: readonly Chunk[]) =>
  chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("");

/** The message that a client builds from these chunks. */
export function toMessage(id: string, chunks: readonly Chunk[]): UiMessage {
  const message: UiMessage = { id, role: "assistant", parts: [] };
  const { parts } = message;
  function update(toolCallId: string, fields: object): void {
    Object.assign(parts.findLast((part) => part.toolCallId === toolCallId) ?? {}, fields);
  }

  for (const chunk of chunks) {
    switch (chunk.type) {
      case "start-step":
        parts.push({ type: "step-start" });
        break;
      case "reset-step":
        parts.length = parts.findLastIndex(({ type }) => type === "step-start") + 1;
        break;
      case "text-start":
      case "reasoning-start":
        parts.push({ type: chunk.type.replace("-start", ""), text: "", state: "done" });
        break;
      case "text-delta":
      case "reasoning-delta":
        (parts.at(-1) as UiPart).text += chunk.delta;
        break;
      case "tool-input-available": {
        const { toolCallId, toolName, input, providerExecuted } = chunk;
        if (!parts.some((part) => part.toolCallId === toolCallId)) parts.push({ type: `tool-${toolName}`, toolCallId });
        update(toolCallId, { state: "input-available", input, providerExecuted });
        break;
      }
      case "tool-approval-request":
        update(chunk.toolCallId, { state: "approval-requested", approval: { id: chunk.approvalId } });
        break;
      case "tool-approval-response": {
        const approval = { id: chunk.approvalId, approved: chunk.approved };
        update(chunk.toolCallId, { state: "approval-responded", approval });
        break;
      }
      case "tool-output-available":
        update(chunk.toolCallId, { state: "output-available", output: chunk.output });
        break;
      case "tool-output-error":
        update(chunk.toolCallId, { state: "output-error", errorText: chunk.errorText });
        break;
      case "tool-output-denied":
        update(chunk.toolCallId, { state: "output-denied" });
        break;
      case "source-document":
        parts.push({ ...chunk });
        break;
      case "start":
      case "message-metadata":
        message.metadata = chunk.messageMetadata;
    }
  }
  return message;
}
