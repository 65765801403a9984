// The Responses wire format, used without server-side state: each request carries the whole conversation.

import { field } from "@loopwright/base";
import type { ReasoningEffort } from "openai/resources";
import type { ResponseCreateParams, ResponseInputItem } from "openai/resources/responses/responses";
import { z } from "zod";
import type { ChatRequest } from "../endpoint.ts";
import { RequestFailure, readFailure } from "../failure.ts";
import { readLogprobs } from "../logprobs.ts";
import type { Target } from "../providers/target.ts";
import { closeCalls, withoutRepeats } from "../tools/assemble.ts";
import type { ContentPart, Message, ModelReply } from "../types.ts";
import { historyFor, ownExtra, packExtra } from "./extra.ts";
import { expectShape, type Reader, type WireFormat } from "./format.ts";
import { readUsage } from "./usage.ts";

export const responses: WireFormat = { path: "responses", write, reader };

function write(target: Target, { messages, tools, settings, format, logprobs }: ChatRequest): ResponseCreateParams {
  return {
    model: target.name,
    input: historyFor(target, messages).flatMap((message) => writeItems(message, target)) as ResponseInputItem[],
    // Here tools are strict unless told otherwise, which would make each optional argument required.
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", ...tool, strict: false })) }),
    ...(format.mode === "json" && { text: { format: { type: "json_object" } } }),
    ...(format.schema && { text: { format: { type: "json_schema", ...format.schema } } }),
    temperature: settings.temperature,
    max_output_tokens: settings.maxTokens,
    reasoning: settings.reasoningEffort ? { effort: settings.reasoningEffort as ReasoningEffort } : undefined,
    store: false,
    include: ["reasoning.encrypted_content", ...(logprobs ? (["message.output_text.logprobs"] as const) : [])],
    stream: true,
  };
}

function writeItems(message: Message, target: Target): object[] {
  const { role, content } = message;
  if (role === "tool") return [{ type: "function_call_output", call_id: message.tool_call_id, output: content }];
  if (role !== "assistant") return [{ role, content: typeof content === "string" ? content : content.map(writePart) }];
  const extra = ownExtra(target, message);
  const text = content ?? message.refusal;
  const items = [
    ...(text ? [{ type: "message", role, content: text, phase: extra?.message?.phase }] : []),
    ...(message.tool_calls ?? []).map((call) => ({ type: "function_call", call_id: call.id, ...call.function })),
  ];
  // The server refuses a reasoning item that no message or call follows.
  return items.length > 0 ? [...(extra?.items ?? []), ...items] : [];
}

function writePart(part: ContentPart): object {
  if (part.type === "text") return { type: "input_text", text: part.text };
  if (part.type === "file") return { type: "input_file", ...part.file };
  return { type: "input_image", image_url: part.image_url.url, detail: part.image_url.detail ?? "auto" };
}

const text = z.string().nullish();

const OutputItem = z.looseObject({
  type: z.string(),
  content: z.array(z.looseObject({ text, refusal: text })).nullish(),
  phase: text,
  call_id: text,
  name: text,
  arguments: text,
});

const ResponseBody = z.object({
  model: text.catch(undefined),
  status: text,
  service_tier: text.catch(undefined),
  output: z.array(OutputItem).default([]),
  incomplete_details: z.object({ reason: text }).nullish(),
  error: z.unknown().optional(),
  usage: z.unknown().optional(),
});
type ResponseBody = z.infer<typeof ResponseBody>;

function reader(target: Target, { settings, onDelta, onUsage }: ChatRequest): Reader {
  let answer: ResponseBody | undefined;
  const finished: z.infer<typeof OutputItem>[] = [];
  return {
    read(event) {
      if (event.kind === "done") return;
      const { data } = event;
      const type = String(field(data, "type"));
      const delta = field(data, "delta");
      if (event.kind === "whole") {
        answer = expectShape(ResponseBody, data);
        onUsage({ ...readUsage(answer.usage), tier: answer.service_tier ?? undefined });
        const { content } = replyOf(answer, target).message;
        if (content) onDelta({ text: content });
      } else if (type === "error") throw readFailure(data);
      else if (/^response\.(completed|incomplete|failed)$/.test(type)) {
        answer = expectShape(ResponseBody, field(data, "response"));
        onUsage({ ...readUsage(answer.usage), tier: answer.service_tier ?? undefined });
      } else if (type === "response.output_item.done") finished.push(expectShape(OutputItem, field(data, "item")));
      else if (type === "response.output_text.delta") onDelta({ text: String(delta) });
      else if (/^response\.reasoning(_summary)?_text\.delta$/.test(type)) onDelta({ reasoning: String(delta) });
    },
    finish() {
      if (!answer) throw new RequestFailure("the answer broke off before its end");
      // llama.cpp calls a reply complete though it stopped at the cap.
      const capped = (readUsage(answer.usage).outputTokens ?? 0) >= (settings.maxTokens ?? Infinity);
      const status = capped && answer.status === "completed" ? "incomplete" : answer.status;
      return replyOf({ ...answer, status, output: answer.output.length > 0 ? answer.output : finished }, target);
    },
  };
}

function replyOf({ model, status, output, incomplete_details, error }: ResponseBody, target: Target): ModelReply {
  if (error) throw readFailure({ error });
  if (status !== "completed" && status !== "incomplete")
    throw new RequestFailure(`the answer ended with the status "${status}"`);
  const ofType = (type: string) => output.filter((item) => item.type === type);
  // Messages of an earlier phase are commentary, and not part of the answer.
  const phase = ofType("message").at(-1)?.phase;
  const parts = ofType("message").flatMap((item) => (item.phase === phase ? (item.content ?? []) : []));
  const refusal = parts.map((part) => part.refusal).join("");
  const calls = withoutRepeats(
    ofType("function_call").map((item) => ({
      id: item.call_id ?? "",
      name: item.name ?? "",
      args: item.arguments ?? "",
    })),
  );
  const content = parts.map((part) => part.text).join("");
  const cut = incomplete_details?.reason === "content_filter" ? "content_filter" : "length";
  return {
    message: {
      role: "assistant",
      content: content || null,
      ...closeCalls(calls, status === "incomplete"),
      ...(refusal && { refusal }),
      ...packExtra(target, {
        message: phase ? { phase } : {},
        ids: calls.map(({ id }) => id),
        items: ofType("reasoning").filter((item) => item.encrypted_content),
      }),
    },
    finish: status === "incomplete" ? cut : calls.length > 0 ? "tool_calls" : "stop",
    ...(model && { responseModel: model }),
    ...readLogprobs(
      parts.flatMap((part) => part.logprobs ?? []),
      content,
    ),
  };
}
