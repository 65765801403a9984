// The Responses wire format, used without server-side state: each request carries the whole conversation.
import { z } from "zod";
import type { Target } from "../providers/target.ts";
import type { ContentPart, Delta, Message, ModelReply } from "../types.ts";
import { closeCalls } from "./calls.ts";
import { expectShape, Fault, field, toFault } from "./fault.ts";
import { legalHistory, ownExtra, packExtra } from "./history.ts";
import type { Call, Reader, Wire } from "./types.ts";
import { readUsage } from "./usage.ts";

export const responses: Wire = { path: "/responses", write, reader };

function write({ target, messages, tools, settings, format }: Call): Record<string, unknown> {
  const textFormat = format.schema
    ? { type: "json_schema", ...format.schema }
    : format.mode === "json"
      ? { type: "json_object" }
      : undefined;
  return {
    model: target.name,
    input: legalHistory(target, messages).flatMap((message) => writeItems(message, target)),
    // Here tools are strict unless told otherwise, which would make each optional argument required.
    tools:
      tools.length > 0
        ? tools.map(({ name, description, parameters }) => ({
            type: "function",
            name,
            description,
            parameters,
            strict: false,
          }))
        : undefined,
    text: textFormat && { format: textFormat },
    temperature: settings.temperature,
    max_output_tokens: settings.maxTokens,
    reasoning: settings.reasoningEffort && { effort: settings.reasoningEffort },
    store: false,
    include: ["reasoning.encrypted_content"],
    stream: true,
  };
}

function writeItems(message: Message, target: Target): object[] {
  const { role, content } = message;
  if (role === "tool") return [{ type: "function_call_output", call_id: message.tool_call_id, output: content }];
  if (role !== "assistant") return [{ role, content: typeof content === "string" ? content : content.map(writePart) }];
  const extra = ownExtra(target, message);
  const said = content ?? message.refusal;
  const items = [
    ...(said ? [{ type: "message", role, content: said, phase: extra?.message?.phase }] : []),
    ...(message.tool_calls ?? []).map((call) => ({ type: "function_call", call_id: call.id, ...call.function })),
  ];
  // Reasoning is refused unless what it led to comes after it.
  return items.length > 0 ? [...(extra?.items ?? []), ...items] : [];
}

function writePart(part: ContentPart): object {
  if (part.type === "text") return { type: "input_text", text: part.text };
  return { type: "input_image", image_url: part.image_url.url, detail: part.image_url.detail ?? "auto" };
}

const text = z.string().nullish();

const Item = z.looseObject({
  type: z.string(),
  content: z.array(z.looseObject({ text, refusal: text })).nullish(),
  phase: text,
  call_id: text,
  name: text,
  arguments: text,
});

const Answer = z.object({
  status: text,
  output: z.array(Item).default([]),
  incomplete_details: z.object({ reason: text }).nullish(),
  error: z.unknown().optional(),
  usage: z.unknown().optional(),
});
type Answer = z.infer<typeof Answer>;

function reader({ target, settings }: Call, onDelta: (delta: Delta) => void): Reader {
  let answer: Answer | undefined;
  const finished: z.infer<typeof Item>[] = [];
  return {
    usage: () => readUsage(answer?.usage),
    read({ data, whole }) {
      const type = String(field(data, "type"));
      const delta = field(data, "delta");
      if (whole) {
        answer = expectShape(Answer, data);
        const { content } = toReply(answer, target).message;
        if (content) onDelta({ text: content });
      } else if (type === "error") throw toFault(data);
      else if (/^response\.(completed|incomplete|failed)$/.test(type))
        answer = expectShape(Answer, field(data, "response"));
      else if (type === "response.output_item.done") finished.push(expectShape(Item, field(data, "item")));
      else if (type === "response.output_text.delta") onDelta({ text: String(delta) });
      else if (/^response\.reasoning(_summary)?_text\.delta$/.test(type)) onDelta({ reasoning: String(delta) });
    },
    finish() {
      if (!answer) throw new Fault("the answer broke off before its end", {});
      // llama.cpp calls a reply complete though it stopped at the cap.
      const capped = (readUsage(answer.usage).outputTokens ?? 0) >= (settings.maxTokens ?? Infinity);
      const status = capped && answer.status === "completed" ? "incomplete" : answer.status;
      return toReply({ ...answer, status, output: answer.output.length > 0 ? answer.output : finished }, target);
    },
  };
}

function toReply({ status, output, incomplete_details, error }: Answer, target: Target): ModelReply {
  if (error) throw toFault({ error });
  if (status !== "completed" && status !== "incomplete")
    throw new Fault(`the answer ended with the status "${status}"`, {});
  const ofType = (type: string) => output.filter((item) => item.type === type);
  // Commentary on the way to a final answer is no part of it.
  const phase = ofType("message").at(-1)?.phase;
  const parts = ofType("message").flatMap((item) => (item.phase === phase ? (item.content ?? []) : []));
  const refusal = parts.map((part) => part.refusal).join("");
  const calls = ofType("function_call").map((item) => ({
    id: item.call_id ?? "",
    name: item.name ?? "",
    args: item.arguments ?? "",
  }));
  const cut = incomplete_details?.reason === "content_filter" ? "content_filter" : "length";
  return {
    message: {
      role: "assistant",
      content: parts.map((part) => part.text).join("") || null,
      ...closeCalls(calls, status === "incomplete"),
      ...(refusal && { refusal }),
      ...packExtra(target, {
        message: phase ? { phase } : {},
        items: ofType("reasoning").filter((item) => item.encrypted_content),
      }),
    },
    finish: status === "incomplete" ? cut : calls.length > 0 ? "tool_calls" : "stop",
  };
}
