// Builds a reply from the stream of an AI SDK model.
import { type Fields, field, isFields, type Json } from "@loopwright/base";
import type { ChatRequest } from "../endpoint.ts";
import { checkReplySize, RequestFailure } from "../failure.ts";
import { closeCalls, type OpenCall, withoutRepeats } from "../tools/assemble.ts";
import type { ModelReply } from "../types.ts";
import type { KeptPart } from "./prompt.ts";
import { readUsage } from "./usage.ts";

/** The fields that we read, of any part of the stream. */
export interface StreamPart {
  type: string;
  id?: string;
  delta?: string;
  kind?: string;
  toolCallId?: string;
  toolName?: string;
  input?: string;
  providerExecuted?: boolean;
  providerMetadata?: Fields;
  modelId?: string;
  usage?: unknown;
  /** A word in v2, and `{ unified, raw }` since. */
  finishReason?: unknown;
  warnings?: readonly Fields[];
  error?: unknown;
}

/** A stretch of text or reasoning, a tool call, or a part of the provider's own. */
interface Block {
  type: string;
  text: string;
  metadata: Fields | undefined;
  call?: OpenCall;
  kind?: string | undefined;
}

const FINISHES = new Map<string, ModelReply["finish"]>([
  ["stop", "stop"],
  ["tool-calls", "stop"],
  ["length", "length"],
  ["content-filter", "content_filter"],
]);

export function replyReader(provider: string, { onDelta, onUsage }: ChatRequest) {
  const blocks: Block[] = [];
  const open = new Map<string, Block>();
  let size = 0;
  let responseModel: string | undefined;
  let finishReason: unknown;

  function addToBlock(type: "text" | "reasoning", { type: event, id, delta = "", providerMetadata }: StreamPart) {
    // Some providers use an id again once its block has ended.
    let block = event.endsWith("-start") ? undefined : open.get(`${type} ${id}`);
    if (!block) {
      block = { type, text: "", metadata: undefined };
      open.set(`${type} ${id}`, block);
      blocks.push(block);
    }
    block.text += delta;
    block.metadata = mergeMetadata(block.metadata, providerMetadata);
    if (delta) onDelta({ [type]: delta });
  }

  function read(part: StreamPart): void {
    const { type, providerMetadata: metadata } = part;
    size = checkReplySize(size + (part.delta?.length ?? 0));
    if (/^text-(start|delta|end)$/.test(type)) addToBlock("text", part);
    else if (/^reasoning-(start|delta|end)$/.test(type)) addToBlock("reasoning", part);
    else if (type === "tool-call" && !part.providerExecuted) {
      blocks.push({
        type,
        text: "",
        metadata,
        call: { id: part.toolCallId ?? "", name: part.toolName ?? "", args: part.input ?? "" },
      });
    } else if (type === "custom") blocks.push({ type, text: "", metadata, kind: part.kind });
    else if (type === "response-metadata") responseModel = part.modelId ?? responseModel;
    else if (type === "finish") {
      finishReason = part.finishReason;
      onUsage(readUsage(part.usage, metadata));
    }
  }

  function finish(): ModelReply {
    const reason = String(field(finishReason, "unified") ?? finishReason);
    const raw = field(finishReason, "raw");
    // Anthropic's answer missed its schema. The caller's check says how, and can have it healed.
    const finish = raw === "schema_enforcement_failed" ? "stop" : FINISHES.get(reason);
    if (!finish)
      throw new RequestFailure(
        raw ? `the answer ended with the finish reason "${raw}"` : "the answer broke off before its end",
      );

    const calls = withoutRepeats(blocks.flatMap(({ call }) => call ?? []));
    const kept = blocks.filter(({ call }) => !call || calls.includes(call));
    const content = kept.map(({ type, text }) => (type === "text" ? text : "")).join("");
    const hasOwnFields = kept.some(({ type, metadata }) => type !== "text" || metadata);
    // Through JSON, since metadata may hold undefined values, which a store refuses.
    const extra: Json = JSON.parse(JSON.stringify({ aiSdk: provider, parts: kept.map(toKeptPart) }));
    return {
      message: {
        role: "assistant",
        content: content || null,
        ...closeCalls(calls, finish !== "stop"),
        ...(hasOwnFields && { extra }),
      },
      finish: finish === "stop" && calls.length > 0 ? "tool_calls" : finish,
      ...(responseModel && { responseModel }),
    };
  }
  return { read, finish };
}

function toKeptPart({ type, text, metadata: providerOptions, call, kind }: Block): KeptPart {
  if (type === "text") return { type, length: text.length, providerOptions };
  if (call) return { type, toolCallId: call.id, providerOptions };
  return type === "reasoning" ? { type, text, providerOptions } : { type, kind, providerOptions };
}

/** Metadata is an object for each provider. A signature often comes after the rest. */
function mergeMetadata(earlier: Fields | undefined, later: Fields | undefined): Fields | undefined {
  if (!earlier || !later) return earlier ?? later;
  const merged = Object.entries(later).map(([name, fields]) => {
    const before = earlier[name];
    return [name, isFields(before) && isFields(fields) ? { ...before, ...fields } : fields];
  });
  return { ...earlier, ...Object.fromEntries(merged) };
}
