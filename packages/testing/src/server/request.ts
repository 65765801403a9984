// Reads a request's body in either wire format. The schemas refuse what a real server would.
import type { JsonObject } from "@loopwright/base";
import type { ContentPart, Message, ModelRequest } from "@loopwright/models";
import { z } from "zod";

const Name = z.string().regex(/^[\w-]{1,64}$/);
const AnyObject = z.custom<JsonObject>((value) => typeof value === "object" && value !== null);
const ToolSpec = z.looseObject({
  name: Name,
  description: z.string().default(""),
  parameters: AnyObject.default({}),
  strict: z.boolean().optional(),
});
const Named = { name: Name, schema: AnyObject, strict: z.boolean().optional() };
const Schemaless = z.object({ type: z.enum(["text", "json_object"]) });
const common = { model: z.string(), stream: z.boolean().optional(), temperature: z.number().optional() };

const File = { filename: z.string(), file_data: z.string().startsWith("data:") };
const ChatPart = z.union([
  z.object({ type: z.literal("file"), file: z.object(File) }),
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({
    type: z.literal("image_url"),
    image_url: z.object({ url: z.string(), detail: z.enum(["auto", "low", "high"]).optional() }),
  }),
]);
const ToolCall = z.looseObject({
  id: z.string(),
  type: z.literal("function"),
  function: z.object({ name: Name, arguments: z.string() }),
});
const ChatMessage = z.discriminatedUnion("role", [
  z.looseObject({ role: z.literal("system"), content: z.string() }),
  z.looseObject({ role: z.literal("user"), content: z.union([z.string(), z.array(ChatPart)]) }),
  z.looseObject({
    role: z.literal("assistant"),
    content: z.string().nullable().default(null),
    tool_calls: z.array(ToolCall).min(1).optional(),
  }),
  z.looseObject({ role: z.literal("tool"), content: z.string(), tool_call_id: z.string() }),
]);

const ChatBody = z.looseObject({
  ...common,
  messages: z.array(ChatMessage).min(1),
  tools: z
    .array(z.object({ type: z.literal("function"), function: ToolSpec }))
    .min(1)
    .max(128)
    .optional(),
  response_format: z
    .union([Schemaless, z.object({ type: z.literal("json_schema"), json_schema: z.object(Named) })])
    .optional(),
  max_tokens: z.int().optional(),
  max_completion_tokens: z.int().optional(),
  reasoning_effort: z.string().optional(),
  stream_options: z.object({ include_usage: z.boolean() }).optional(),
});

const InputPart = z.union([
  z.object({ type: z.literal("input_file"), ...File }),
  z.object({ type: z.literal("input_text"), text: z.string() }),
  z.object({ type: z.literal("input_image"), image_url: z.string() }),
]);
const InputItem = z.union([
  z.object({ type: z.literal("reasoning"), encrypted_content: z.string() }),
  z.object({ type: z.literal("function_call"), call_id: z.string(), name: Name, arguments: z.string() }),
  z.object({ type: z.literal("function_call_output"), call_id: z.string(), output: z.string() }),
  z.object({ type: z.literal("message").optional(), role: z.enum(["system", "assistant"]), content: z.string() }),
  z.object({
    type: z.literal("message").optional(),
    role: z.literal("user"),
    content: z.union([z.string(), z.array(InputPart)]),
  }),
]);

const ResponsesBody = z.looseObject({
  ...common,
  input: z.array(InputItem).min(1),
  tools: z.array(ToolSpec).max(128).optional(),
  text: z.object({ format: z.union([Schemaless, z.object({ type: z.literal("json_schema"), ...Named })]) }).optional(),
  max_output_tokens: z.int().optional(),
  reasoning: z.object({ effort: z.string().optional() }).optional(),
});

/** A request, apart from its wire format. */
export interface ParsedRequest extends Pick<ModelRequest, "messages" | "tools" | "schema" | "settings"> {
  api: "chat" | "responses";
  model: string;
  /** The names of the body's fields. */
  fields: string[];
  toolChoice: unknown;
  format: "text" | "json_object" | "json_schema";
  strict: boolean;
  stream: boolean;
  wantsUsage: boolean;
  /** How many tokens of it the model reads, if the server has cut it. */
  inputTokens?: number;
}

export function readRequest(api: ParsedRequest["api"], json: unknown): ParsedRequest {
  const body = api === "chat" ? ChatBody.parse(json) : asChat(ResponsesBody.parse(json));
  const named = body.response_format?.type === "json_schema" ? body.response_format.json_schema : undefined;
  return {
    api,
    model: body.model,
    fields: Object.keys(json as object),
    toolChoice: body.tool_choice,
    messages: body.messages,
    tools: body.tools?.map((tool) => tool.function),
    format: body.response_format?.type ?? "text",
    schema: named?.schema,
    strict: named?.strict ?? false,
    settings: {
      temperature: body.temperature,
      maxTokens: body.max_completion_tokens ?? body.max_tokens,
      reasoningEffort: body.reasoning_effort,
    },
    stream: body.stream ?? false,
    wantsUsage: body.stream_options?.include_usage ?? false,
  };
}

/** The Chat Completions request that asks for the same. */
function asChat({ input, tools, text, ...body }: z.infer<typeof ResponsesBody>): z.infer<typeof ChatBody> {
  const format = text?.format;
  return {
    ...body,
    messages: toMessages(input) as z.infer<typeof ChatMessage>[],
    tools: tools?.map(({ type: _, strict: __, ...tool }) => ({ type: "function", function: tool })),
    response_format: format?.type === "json_schema" ? { type: format.type, json_schema: format } : format,
    max_tokens: body.max_output_tokens,
    reasoning_effort: body.reasoning?.effort,
  };
}

function toMessages(items: z.infer<typeof InputItem>[]): Message[] {
  const messages: Message[] = [];
  for (const item of items) {
    if (item.type === "reasoning") continue;
    if (item.type === "function_call_output")
      messages.push({ role: "tool", tool_call_id: item.call_id, content: item.output });
    else if (item.type === "function_call") {
      const call = {
        id: item.call_id,
        type: "function" as const,
        function: { name: item.name, arguments: item.arguments },
      };
      const last = messages.at(-1);
      if (last?.role === "assistant") last.tool_calls = [...(last.tool_calls ?? []), call];
      else messages.push({ role: "assistant", content: null, tool_calls: [call] });
    } else if (item.role === "user") {
      messages.push({
        role: "user",
        content: typeof item.content === "string" ? item.content : item.content.map(toPart),
      });
    } else messages.push({ role: item.role, content: item.content });
  }
  return messages;
}

function toPart(part: z.infer<typeof InputPart>): ContentPart {
  if (part.type === "input_text") return { type: "text", text: part.text };
  if (part.type === "input_image") return { type: "image_url", image_url: { url: part.image_url } };
  return { type: "file", file: { filename: part.filename, file_data: part.file_data } };
}

export function estimateTokens(messages: readonly Message[]): number {
  const texts = messages.map((each) => [each.content, each.role === "assistant" ? each.tool_calls : undefined]);
  return Math.ceil(JSON.stringify(texts).length / 4);
}
