// Ollama's ways of reading less than it was sent, with no error, and the routes of its own API that reveal them.
import { editSchema, type Fields, field } from "@loopwright/base";
import type { Message } from "@loopwright/models";
import { estimateTokens, type ParsedRequest } from "./request.ts";

const CONTEXT_TOKENS = 4096;

/** The request as the model gets it: with the oldest messages dropped until it fits, and with simpler tools. */
export function asOllamaReads(request: ParsedRequest): ParsedRequest {
  const messages = [...request.messages];
  while (estimateTokens(messages) > CONTEXT_TOKENS) {
    const oldest = messages.findIndex(({ role }) => role !== "system");
    if (oldest < 0 || oldest === messages.length - 1) break;
    messages.splice(oldest, 1);
  }
  const tools = request.tools?.map((tool) => ({
    ...tool,
    parameters: editSchema(tool.parameters, dropUnknownKeywords),
  }));
  return { ...request, messages, tools, inputTokens: Math.min(estimateTokens(messages), CONTEXT_TOKENS) };
}

function dropUnknownKeywords(schema: Fields): void {
  for (const keyword of ["$ref", "oneOf", "const"]) delete schema[keyword];
}

/** The status and body for a route of Ollama's own API. `loaded` is the name of the model that was last called. */
export function answerOllamaRoute(path: string, body: unknown, loaded: unknown): [number, object] {
  if (path === "/api/ps") return [200, { models: [{ name: loaded, context_length: CONTEXT_TOKENS }] }];
  if (path === "/api/show") return [200, { details: {}, parameters: "temperature                    0.6" }];
  if (path !== "/api/chat") return [404, { error: `There is nothing at ${path}.` }];
  const tooLong = estimateTokens((field(body, "messages") ?? []) as Message[]) > CONTEXT_TOKENS;
  return tooLong && field(body, "truncate") === false
    ? [400, { error: "the input length exceeds the context length" }]
    : [200, { done: true }];
}
