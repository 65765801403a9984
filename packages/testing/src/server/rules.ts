// The reasons for which a provider refuses a request that is well formed.
import { field, isJsonObject, type Json, type JsonObject } from "@loopwright/base";
import { type AssistantMessage, isSchema, listOf, type Message, mediaParts } from "@loopwright/models";
import type { Dialect } from "./dialects.ts";
import type { ParsedRequest } from "./request.ts";

/** Every rule of this provider that the request breaks. */
export function* brokenRules(request: ParsedRequest, dialect: Dialect): Generator<string> {
  const { model, messages, format, schema } = request;
  const hasTools = Boolean(request.tools?.length);
  for (const name of dialect.refusesFields ?? [])
    if (request.fields.includes(name)) yield `Unsupported parameter: ${name}.`;
  if (dialect.noForcedTool && (request.toolChoice ?? "auto") !== "auto") yield 'tool_choice must be "auto".';

  if (format !== "text") {
    if (!dialect.formats.includes(format)) yield `The response_format ${format} is not available.`;
    if (hasTools && dialect.noFormatWithTools) yield "A response_format cannot be combined with tools.";
    if (request.stream && dialect.noFormatWithStream) yield "A response_format cannot be streamed.";
  }
  if (format === "json_object" && !/json/i.test(JSON.stringify(messages))) {
    yield "The messages must contain the word JSON to use the response_format json_object.";
  }
  if (schema && dialect.cannotCompile?.test(JSON.stringify(schema))) yield "JSON schema conversion failed.";
  if (schema && dialect.strictOnly) {
    if (schema.type !== "object") yield "Invalid schema for response_format: the root must be an object.";
    if (request.strict)
      for (const problem of strictProblems(schema, 1)) yield `Invalid schema for response_format: ${problem}.`;
  }

  const reasons = request.settings?.reasoningEffort !== "none";
  const needsResponses =
    dialect.toolsNeedResponses?.test(model) ||
    (reasons && request.settings?.reasoningEffort && dialect.toolsNeedNoEffort?.test(model)) ||
    (reasons && dialect.toolsNeedNoReasoning?.test(model));
  if (hasTools && request.api === "chat" && needsResponses)
    yield `Tools are not supported for ${model} here. Use /v1/responses.`;

  if (request.settings?.temperature !== undefined && dialect.noTemperature?.test(model))
    yield "`temperature` is deprecated for this model.";
  for (const { name, parameters } of request.tools ?? []) {
    const atRoot = ["oneOf", "anyOf", "allOf", "enum", "not"].find((keyword) => keyword in parameters);
    if (dialect.plainToolRoots && atRoot) yield `Invalid schema for function '${name}': ${atRoot} at the top level.`;
    if (dialect.listsNeedItems && hasListWithoutItems(parameters))
      yield `Invalid schema for function '${name}': array schema missing items.`;
  }
  for (const part of mediaParts(messages)) {
    if (part.type === "file" && dialect.noFiles) yield "invalid message format";
    if (part.type === "image_url" && dialect.noImageUrls && /^http/.test(part.image_url.url))
      yield "Image URLs are not supported.";
  }

  yield* unansweredCalls(messages);
  for (const message of messages)
    if (message.role === "assistant") yield* assistantProblems(message, dialect, hasTools);
}

function hasListWithoutItems(schema: Json | undefined): boolean {
  if (typeof schema !== "object" || schema === null) return false;
  return (
    (field(schema, "type") === "array" && !isSchema(field(schema, "items"))) ||
    Object.values(schema).some(hasListWithoutItems)
  );
}

function* unansweredCalls(messages: readonly Message[]): Generator<string> {
  let waiting = new Set<string>();
  for (const message of [...messages, undefined]) {
    if (message?.role === "tool") {
      if (!waiting.delete(message.tool_call_id))
        yield `No tool call is waiting for the result ${message.tool_call_id}.`;
      continue;
    }
    if (waiting.size > 0) yield `These tool calls have no result: ${[...waiting].join(", ")}.`;
    waiting = new Set(message?.role === "assistant" ? message.tool_calls?.map(({ id }) => id) : []);
  }
}

function* assistantProblems(message: AssistantMessage, dialect: Dialect, hasTools: boolean): Generator<string> {
  const added = Object.keys(dialect.adds ?? {});
  const known = [
    "role",
    "content",
    "tool_calls",
    ...added,
    ...(dialect.reasoningIn ? [] : ["reasoning_content"]),
    ...(dialect.isOllama ? ["reasoning"] : []),
  ];
  const calls = message.tool_calls ?? [];
  for (const name of Object.keys(message)) if (!known.includes(name)) yield `A message has the unknown field ${name}.`;
  for (const name of added)
    if (dialect.needsAdded && hasTools && !(name in message)) yield `${name} must be passed back.`;
  if (message.content === null && calls.length === 0) yield "An assistant message needs content or tool calls.";
  for (const detail of [field(message, "reasoning_details") ?? []].flat()) {
    const [type, id] = [field(detail, "type"), field(detail, "id")];
    if (dialect.signsReasoning && type === "reasoning.text" && !(field(detail, "text") && field(detail, "signature")))
      yield "Invalid `signature` in `thinking` block.";
    if (dialect.signsCallId && id && calls.length > 0 && id !== calls[0]?.id)
      yield "The thought signature is not valid.";
  }
  for (const [index, call] of calls.entries()) {
    const signed = "extra_content" in call;
    if (dialect.callIds && !dialect.callIds.test(call.id))
      yield `The tool call id ${call.id} must match ${dialect.callIds}.`;
    if (!isJsonObject(call.function.arguments)) yield `The arguments of ${call.id} are not a JSON object.`;
    if (dialect.signsCalls && index === 0 && !signed) yield `The call ${call.id} lacks its thought_signature.`;
    if (!dialect.signsCalls && signed) yield "A tool call has the unknown field extra_content.";
  }
}

const REFUSED = ["oneOf", "allOf", "not", "propertyNames", "prefixItems", "uniqueItems"];
const FORMATS = /^(date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/;

function* strictProblems(schema: Json | undefined, depth: number): Generator<string> {
  if (!isSchema(schema) || !(schema.type || schema.anyOf || schema.$ref)) return yield "each schema needs a type";
  const members = (value: Json | undefined): JsonObject => (isSchema(value) ? value : {});
  const properties = members(schema.properties);
  for (const keyword of REFUSED) if (keyword in schema) yield `${keyword} is not permitted`;
  if (schema.$ref && Object.keys(schema).length > 1) yield "$ref cannot have other keywords";
  if (schema.format && !FORMATS.test(String(schema.format))) yield `the format ${schema.format} is not supported`;
  if (/\(\?<?[=!]/.test(String(schema.pattern))) yield "lookaround is not supported";
  if (schema.type === "object") {
    if (depth > 10) yield "there are more than 10 levels of nesting";
    if (Object.keys(properties).length > 5000) yield "there are too many properties";
    if (schema.additionalProperties !== false) yield "additionalProperties must be false";
    const required = new Set(listOf(schema.required));
    for (const name of Object.keys(properties)) if (!required.has(name)) yield `${name} must be required`;
  }
  if (schema.type === "array") yield* strictProblems(schema.items, depth + 1);
  for (const each of Object.values(properties)) yield* strictProblems(each, depth + 1);
  for (const each of listOf(schema.anyOf) ?? []) yield* strictProblems(each, depth);
  for (const each of Object.values(members(schema.$defs))) yield* strictProblems(each, 1);
}
