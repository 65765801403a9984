// The Chat Completions wire format.
import { z } from "zod";
import type { Delta, Message, ModelReply, ModelUsage } from "../types.ts";
import { addFragment, closeCalls, Fragment, type OpenCall } from "./calls.ts";
import { expectShape, Fault, toFault } from "./fault.ts";
import { legalHistory, ownExtra, packExtra } from "./history.ts";
import type { Call, Reader, Wire } from "./types.ts";
import { readUsage } from "./usage.ts";

export const chat: Wire = { path: "/chat/completions", write, reader };

function write(call: Call): Record<string, unknown> {
  const { target, tools, settings, format, avoids } = call;
  const { quirks } = target;
  const responseFormat = format.schema
    ? { type: "json_schema", json_schema: format.schema }
    : format.mode === "json"
      ? { type: "json_object" }
      : undefined;
  const stream = !(responseFormat && quirks.unstreamedFormats);
  const tokenCap = quirks.tokenCap ?? (avoids("max_tokens") ? "max_completion_tokens" : "max_tokens");
  return {
    model: target.name,
    messages: legalHistory(target, call.messages).map((message) => writeMessage(message, call)),
    tools:
      tools.length > 0
        ? tools.map(({ name, description, parameters }) => ({
            type: "function",
            function: { name, description, parameters },
          }))
        : undefined,
    response_format: responseFormat,
    temperature: settings.temperature,
    [tokenCap]: settings.maxTokens,
    reasoning_effort: settings.reasoningEffort,
    stream,
    stream_options:
      stream && !quirks.noStreamOptions && !avoids("stream_options") ? { include_usage: true } : undefined,
  };
}

function writeMessage(message: Message, { target, tools }: Call): object {
  const { role, content } = message;
  if (role === "tool") return { role, content, tool_call_id: message.tool_call_id };
  if (role !== "assistant") return { role, content };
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

const text = z.string().nullish();
const Parts = z.array(
  z.object({ type: text, text, thinking: z.union([text, z.array(z.object({ text }))]).optional() }),
);

const Piece = z.object({
  content: z.union([z.string(), Parts]).nullish(),
  refusal: text,
  reasoning: text.catch(undefined),
  reasoning_content: text,
  reasoning_details: z.array(z.unknown()).nullish(),
  tool_calls: z.array(Fragment).nullish(),
});

const Choice = z.object({
  index: z.number().nullish(),
  delta: Piece.nullish(),
  message: Piece.nullish(),
  finish_reason: text,
  error: z.unknown().optional(),
});

const Chunk = z.object({
  choices: z.array(Choice).nullish(),
  usage: z.unknown().optional(),
  x_groq: z.object({ usage: z.unknown().optional() }).nullish(),
});

const FINISHES: [RegExp, ModelReply["finish"]][] = [
  [/^(stop|stop_sequence|eos|eos_token|end_turn|tool_calls?|tool_use|function_call)$/i, "stop"],
  [/^(length|model_length|max_tokens|model_context_window_exceeded)$/i, "length"],
  [/^(content_filter|sensitive|safety|recitation|refusal)/i, "content_filter"],
];

function reader({ target }: Call, onDelta: (delta: Delta) => void): Reader {
  const said = { content: "", refusal: "", reasoning_content: "", reasoning_details: [] as unknown[] };
  const calls: OpenCall[] = [];
  let usage: ModelUsage = {};
  let reason: string | undefined;

  function add(piece: z.infer<typeof Piece>, whole: boolean) {
    const { text, thinking } = splitContent(piece.content);
    const reasoning = piece.reasoning_content || piece.reasoning || thinking;
    said.content += text;
    said.refusal += piece.refusal ?? "";
    said.reasoning_content += piece.reasoning_content ?? "";
    for (const detail of piece.reasoning_details ?? []) said.reasoning_details.push(detail);
    for (const fragment of piece.tool_calls ?? []) addFragment(calls, fragment, whole);
    if (reasoning) onDelta({ reasoning });
    if (text) onDelta({ text });
  }

  return {
    usage: () => usage,
    read({ data, whole }) {
      const chunk = expectShape(Chunk, data);
      const counts = chunk.usage ?? chunk.x_groq?.usage;
      if (counts) usage = readUsage(counts);
      const choice = chunk.choices?.find(({ index }) => !index);
      if (choice?.error) throw toFault(choice);
      if (whole && !choice?.message) {
        throw new Fault(`the answer has no message: ${toFault(data).message}`, { passing: Boolean(chunk.choices) });
      }
      const piece = whole ? choice?.message : choice?.delta;
      if (piece) add(piece, whole);
      // A whole body that parsed cannot have been cut on the way.
      reason = choice?.finish_reason || (whole ? "stop" : reason);
    },
    finish() {
      if (!reason) throw new Fault("the answer broke off before its end", {});
      const finish = FINISHES.find(([pattern]) => pattern.test(reason ?? ""))?.[1];
      if (!finish) throw new Fault(`the answer ended with the finish reason "${reason}"`, {});
      const echoed = Object.entries(said).filter(
        ([name, value]) => value.length > 0 && target.quirks.echoes?.includes(name),
      );
      return {
        message: {
          role: "assistant",
          content: said.content || null,
          ...closeCalls(calls, finish !== "stop"),
          ...(said.refusal && { refusal: said.refusal }),
          ...packExtra(target, { message: Object.fromEntries(echoed), calls: calls.map(({ fields }) => fields ?? {}) }),
        },
        finish: finish === "stop" && calls.length > 0 ? "tool_calls" : finish,
      };
    },
  };
}

function splitContent(content: z.infer<typeof Piece>["content"]): { text: string; thinking: string } {
  if (!Array.isArray(content)) return { text: content ?? "", thinking: "" };
  const thoughts = content.flatMap(({ thinking }) =>
    Array.isArray(thinking) ? thinking.map(({ text }) => text) : [thinking],
  );
  return {
    text: content.map((part) => ((part.type ?? "text") === "text" ? part.text : "")).join(""),
    thinking: thoughts.join(""),
  };
}
