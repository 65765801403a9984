// The Chat Completions wire format.

import { isFields, isJsonObject } from "@loopwright/base";
import type { ChatCompletionCreateParams, ChatCompletionMessageParam, ReasoningEffort } from "openai/resources";
import { z } from "zod";
import type { ChatRequest } from "../endpoint.ts";
import { RequestFailure, readFailure } from "../failure.ts";
import { readLogprobs } from "../logprobs.ts";
import type { Target } from "../providers/target.ts";
import { addFragment, closeCalls, type OpenCall, withoutRepeats } from "../tools/assemble.ts";
import type { ContentPart, Message, ModelReply, ModelUsage } from "../types.ts";
import { historyFor, ownExtra, packExtra } from "./extra.ts";
import { expectShape, type Reader, type WireFormat } from "./format.ts";
import { readUsage } from "./usage.ts";

export const chat: WireFormat = { path: "chat/completions", write, reader };

function write(target: Target, call: ChatRequest): ChatCompletionCreateParams {
  const { tools, settings, format, avoids } = call;
  const { quirks } = target;
  const stream = format.mode === "prompt" || !quirks.unstreamedFormats;
  const tokenCap = quirks.tokenCap ?? (avoids("max_tokens") ? "max_completion_tokens" : "max_tokens");
  return {
    model: target.name,
    messages: historyFor(target, call.messages).map((message) => writeMessage(message, target, call)),
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
    ...(format.mode === "json" && { response_format: { type: "json_object" } }),
    ...(format.schema && { response_format: { type: "json_schema", json_schema: format.schema } }),
    temperature: settings.temperature,
    [tokenCap]: settings.maxTokens,
    reasoning_effort: settings.reasoningEffort as ReasoningEffort,
    ...(call.logprobs && { logprobs: true }),
    stream,
    ...(stream && !quirks.noStreamOptions && !avoids("stream_options") && { stream_options: { include_usage: true } }),
  };
}

function writeMessage(message: Message, target: Target, { tools }: ChatRequest): ChatCompletionMessageParam {
  const { role, content } = message;
  if (role === "tool") return { role, content, tool_call_id: message.tool_call_id };
  if (role === "system") return { role, content };
  if (role === "user") {
    return { role, content: typeof content === "string" ? content : content.map((part) => writePart(part, target)) };
  }
  const extra = ownExtra(target, message);
  const calls = message.tool_calls?.length ? message.tool_calls : undefined;
  return {
    role,
    content: content ?? message.refusal ?? (calls ? null : ""),
    tool_calls: calls?.map((call, index) => ({
      ...call,
      ...(extra ? extra.calls?.[index] : target.quirks.foreignCall),
    })),
    ...(tools.length > 0 && target.quirks.foreignMessage),
    ...extra?.message,
  };
}

function writePart(part: ContentPart, { quirks }: Target): ContentPart {
  if (part.type !== "file" || !quirks.filesAsImages) return part;
  return { type: "image_url", image_url: { url: part.file.file_data } };
}

const text = z.string().nullish();
const ContentParts = z.array(
  z.object({ type: text, text, thinking: z.union([text, z.array(z.object({ text }))]).optional() }),
);

const Fragment = z.object({
  index: z.number().nullish(),
  id: text,
  function: z.object({ name: text, arguments: z.unknown().optional() }).nullish(),
  extra_content: z.unknown().optional(),
});

/** A whole message, or a piece of one. */
const MessagePiece = z.object({
  content: z.union([z.string(), ContentParts]).nullish(),
  refusal: text,
  reasoning: text.catch(undefined),
  reasoning_content: text,
  reasoning_details: z.array(z.unknown()).nullish(),
  tool_calls: z.array(Fragment).nullish(),
});

const Choice = z.object({
  index: z.number().nullish(),
  delta: MessagePiece.nullish(),
  message: MessagePiece.nullish(),
  finish_reason: text,
  logprobs: z
    .object({ content: z.array(z.unknown()) })
    .optional()
    .catch(undefined),
  error: z.unknown().optional(),
});

const ChatChunk = z.object({
  model: text.catch(undefined),
  service_tier: text.catch(undefined),
  choices: z.array(Choice).nullish(),
  usage: z.unknown().optional(),
  x_groq: z.object({ usage: z.unknown().optional() }).nullish(),
});

const FINISHES: [RegExp, ModelReply["finish"]][] = [
  [/^(stop|stop_sequence|eos|eos_token|end_turn|tool_calls?|tool_use|function_call)$/i, "stop"],
  [/^(length|model_length|max_tokens|model_context_window_exceeded)$/i, "length"],
  [/^(content_filter|sensitive|safety|recitation|refusal)/i, "content_filter"],
];

function reader(target: Target, { settings, onDelta, onUsage }: ChatRequest): Reader {
  const received = {
    content: "",
    refusal: "",
    reasoning: "",
    reasoning_content: "",
    reasoning_details: [] as unknown[],
  };
  const openCalls: OpenCall[] = [];
  let usage: ModelUsage = {};
  let responseModel: string | undefined;
  let reason: string | undefined;
  let tier: string | undefined;
  const logprobs: unknown[] = [];

  function add(piece: z.infer<typeof MessagePiece>, whole: boolean) {
    const { text, thinking } = splitContent(piece.content);
    const reasoning = piece.reasoning_content || piece.reasoning || thinking;
    received.content += text;
    received.refusal += piece.refusal ?? "";
    received.reasoning += piece.reasoning ?? "";
    received.reasoning_content += piece.reasoning_content ?? "";
    for (const detail of piece.reasoning_details ?? []) addReasoningDetail(received.reasoning_details, detail, whole);
    for (const fragment of piece.tool_calls ?? []) addFragment(openCalls, toOpenCall(fragment), whole);
    if (reasoning) onDelta({ reasoning });
    if (text) onDelta({ text });
  }

  const isEmpty = () => !received.content && !received.refusal && openCalls.length === 0;

  /** Some servers end a stream with no finish reason. Gateways also do so when their own upstream broke off. */
  function guessReason(): string | undefined {
    if ((usage.outputTokens ?? 0) >= (settings.maxTokens ?? Infinity)) return "length";
    const calls = closeCalls(openCalls, false).tool_calls ?? [];
    return isEmpty() || !calls.every((call) => isJsonObject(call.function.arguments)) ? undefined : "stop";
  }

  return {
    read(event) {
      if (event.kind === "done") {
        reason ??= guessReason();
        return;
      }
      const whole = event.kind === "whole";
      const chunk = expectShape(ChatChunk, event.data);
      responseModel = chunk.model || responseModel;
      tier = chunk.service_tier || tier;
      const counts = readUsage(chunk.usage ?? chunk.x_groq?.usage);
      // Counts only grow. Some servers follow the real ones with zeros.
      if ((counts.totalTokens ?? -1) >= (usage.totalTokens ?? 0)) {
        usage = counts;
        onUsage({ ...usage, tier });
      }
      const choice = chunk.choices?.find(({ index }) => !index);
      if (choice?.error) throw readFailure(choice);
      if (whole && !choice?.message) {
        throw new RequestFailure(`the answer has no message: ${readFailure(event.data).message}`, {
          retryable: Boolean(chunk.choices),
        });
      }
      for (const entry of choice?.logprobs?.content ?? []) logprobs.push(entry);
      if (choice?.delta && !whole) add(choice.delta, false);
      // Some servers stream the whole message as one event.
      else if (choice?.message && isEmpty()) add(choice.message, true);
      // A whole body that parsed cannot have been cut on the way.
      reason = choice?.finish_reason || (whole ? "stop" : reason);
    },
    finish() {
      if (!reason) throw new RequestFailure("the answer broke off before its end");
      const finish = FINISHES.find(([pattern]) => pattern.test(reason ?? ""))?.[1];
      if (!finish) throw new RequestFailure(`the answer ended with the finish reason "${reason}"`);
      const echoed = Object.entries(received).filter(
        ([name, value]) => value.length > 0 && target.quirks.echoes?.includes(name),
      );
      const calls = withoutRepeats(openCalls);
      return {
        message: {
          role: "assistant",
          content: received.content || null,
          ...closeCalls(calls, finish !== "stop"),
          ...(received.refusal && { refusal: received.refusal }),
          ...packExtra(target, {
            message: Object.fromEntries(echoed),
            calls: calls.map(({ fields }) => fields ?? {}),
            ids: calls.map(({ id }) => id),
          }),
        },
        finish: finish === "stop" && calls.length > 0 ? "tool_calls" : finish,
        ...(responseModel && { responseModel }),
        ...readLogprobs(logprobs, received.content),
      };
    },
  };
}

function toOpenCall({ index, id, function: called, extra_content }: z.infer<typeof Fragment>): OpenCall {
  const args = called?.arguments ?? "";
  return {
    index: index ?? undefined,
    id: id ?? "",
    name: called?.name ?? "",
    args: typeof args === "string" ? args : JSON.stringify(args),
    fields: extra_content ? { extra_content } : undefined,
  };
}

/** OpenRouter streams a block of reasoning in fragments, and its signature holds only for the whole block. */
function addReasoningDetail(details: unknown[], detail: unknown, whole: boolean): void {
  const last = details.at(-1);
  if (whole || !isFields(last) || !isFields(detail)) return void details.push(detail);
  const key = detail.type === "reasoning.text" ? "text" : detail.type === "reasoning.summary" ? "summary" : undefined;
  // A signature closes its block, so text that follows one begins the next.
  const continues = key && last.type === detail.type && last.index === detail.index && !(last.signature && detail[key]);
  if (!continues) return void details.push(detail);
  const given = Object.entries(detail).filter(([, value]) => value !== null && value !== "");
  details[details.length - 1] = {
    ...last,
    ...Object.fromEntries(given),
    [key]: `${last[key] ?? ""}${detail[key] ?? ""}`,
  };
}

function splitContent(content: z.infer<typeof MessagePiece>["content"]): { text: string; thinking: string } {
  if (!Array.isArray(content)) return { text: content ?? "", thinking: "" };
  const thoughts = content.flatMap(({ thinking }) =>
    Array.isArray(thinking) ? thinking.map(({ text }) => text) : [thinking],
  );
  return {
    text: content.map((part) => ((part.type ?? "text") === "text" ? part.text : "")).join(""),
    thinking: thoughts.join(""),
  };
}
