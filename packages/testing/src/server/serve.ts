// Answers one request: checks it as the provider would, asks the model, and sends what it says.
import type { ServerResponse } from "node:http";
import { type Delta, type Model, ModelError, toReply } from "@loopwright/models";
import { z } from "zod";
import { chatWriter, inPieces, responsesWriter } from "./answer.ts";
import type { Dialect } from "./dialects.ts";
import { asOllamaReads } from "./ollama.ts";
import { estimateTokens, type ParsedRequest, readRequest } from "./request.ts";
import { brokenRules } from "./rules.ts";

export function sendJson(out: ServerResponse, status: number, body: unknown): void {
  out.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

export function sendError(
  out: ServerResponse,
  dialect: Dialect,
  status: number,
  message: string,
  sentAs = status,
): void {
  const type = status === 400 ? "invalid_request_error" : "api_error";
  sendJson(out, sentAs, dialect.errorBody?.(message, status) ?? { error: { message, type } });
}

export async function serve(
  out: ServerResponse,
  path: string,
  body: unknown,
  answerer: Model,
  dialect: Dialect,
): Promise<void> {
  const responses = path.endsWith("/responses") && dialect.hasResponsesApi;
  if (!responses && !path.endsWith("/chat/completions"))
    return sendError(out, dialect, 404, `There is nothing at ${path}.`);
  const refuse = (reason: string) => sendError(out, dialect, dialect.badRequest ?? 400, reason);
  let request: ParsedRequest;
  try {
    request = readRequest(responses ? "responses" : "chat", body);
  } catch (error) {
    return refuse(error instanceof z.ZodError ? z.prettifyError(error) : String(error));
  }
  if (!responses && dialect.onlyResponses?.test(request.model)) {
    return sendError(out, dialect, 404, "This model is only supported in v1/responses.");
  }
  const [broken] = brokenRules(request, dialect);
  return broken ? refuse(broken) : answer(out, dialect.isOllama ? asOllamaReads(request) : request, answerer, dialect);
}

async function answer(out: ServerResponse, request: ParsedRequest, answerer: Model, dialect: Dialect): Promise<void> {
  const { messages, tools, schema, settings, stream } = request;
  const writer = request.api === "chat" ? chatWriter(request, dialect) : responsesWriter(request);
  const clientGone = new AbortController();
  out.on("close", () => clientGone.abort());
  let streamed = "";

  function send(event: object | string) {
    if (out.writableEnded) return;
    // The status waits for the first event, so that an early failure can have its own.
    if (!out.headersSent) out.writeHead(200, { "content-type": "text/event-stream" });
    out.write(`data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`);
  }
  function onDelta({ text = "", reasoning = "" }: Delta) {
    if (!stream) return;
    streamed += text;
    for (const piece of inPieces(reasoning)) send(writer.delta({ reasoning: piece }));
    for (const piece of inPieces(text)) send(writer.delta({ text: piece }));
  }

  try {
    const given = toReply(await answerer({ messages, tools, schema, settings, signal: clientGone.signal, onDelta }));
    const {
      inputTokens = request.inputTokens ?? estimateTokens(messages),
      outputTokens = estimateTokens([given.message]),
    } = given.usage;
    const reply = {
      ...given,
      usage: { totalTokens: inputTokens + outputTokens, ...given.usage, inputTokens, outputTokens },
    };
    if (!stream) return sendJson(out, 200, writer.whole(reply));
    onDelta({ text: reply.message.content?.slice(streamed.length) });
    for (const event of writer.ending(reply)) send(event);
    out.end();
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    const stated = error instanceof ModelError ? error.status : undefined;
    // An error with no status is likely a mistake in the test. It is sent as a 424, which clients do not retry.
    if (!out.headersSent) return sendError(out, dialect, stated ?? 424, message, dialect.errorsWith200 && 200);
    send(writer.failure(message, stated ?? 500));
    out.end();
  }
}

/** Answers 429, and states the wait as the provider does. */
export function sendRateLimited(out: ServerResponse, dialect: Dialect, waitMs: number): void {
  const seconds = Math.ceil(waitMs / 1000);
  const details = [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: `${seconds}s` }];
  if (dialect.waitIn !== "body") out.setHeader("retry-after", seconds);
  if (dialect.waitIn === "retry-after-ms") out.setHeader("retry-after-ms", Math.ceil(waitMs));
  const message = "Too many requests.";
  sendJson(out, 429, dialect.errorBody?.(message, 429, details) ?? { error: { message, code: "rate_limit_exceeded" } });
}
