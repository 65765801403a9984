// One HTTP request to a model's server, with an idle timeout, a size limit, and a RequestFailure for each way that it
// can go wrong.

import { text } from "node:stream/consumers";
import { field, isFields, tryParseJson } from "@loopwright/base";
import { createParser } from "eventsource-parser";
import { checkReplySize, RequestFailure, readFailure } from "../failure.ts";
import type { Target } from "../providers/target.ts";
import { type Watch, watchRequest } from "../watch.ts";
import { type Server, sendWithClient } from "./client.ts";
import type { WireEvent } from "./format.ts";

/** How long a stream may stay open after `[DONE]`. One that ends by itself leaves its connection for the next request. */
const CLOSING_MS = 100;

/** The servers whose responses have said that they are llama.cpp. */
export const llamaCppServers = new WeakSet<Target>();

/**
 * Sends `body`, or a GET if there is none, and passes on the events of the answer. `path` is relative to the base URL.
 * What `onEvent` throws ends the request.
 */
export async function request(
  server: Server,
  path: string,
  body: object | undefined,
  onEvent: (event: WireEvent) => void,
): Promise<void> {
  const watch = watchRequest(server.signal, server.options.idleTimeoutMs);
  let closing: ReturnType<typeof setTimeout> | undefined;
  function deliver(event: WireEvent): void {
    if (closing) return;
    // The rest may have arrived already, and must not be delivered.
    watch.signal.throwIfAborted();
    onEvent(event);
    if (event.kind === "done") closing = setTimeout(watch.abort, CLOSING_MS);
  }
  try {
    await readEvents(await watch.race(send(server, path, body, watch)), watch, deliver);
  } catch (error) {
    const failure = watch.signal.aborted ? watch.signal.reason : error;
    watch.abort();
    // After `[DONE]` the answer is complete, so it does not matter how the connection ended.
    if (!closing) throw failure;
  } finally {
    clearTimeout(closing);
    watch.close();
  }
}

/** `request`, for an answer that is not streamed. */
export async function requestJson(server: Server, path: string, body?: object): Promise<unknown> {
  let json: unknown;
  await request(server, path, body, (event) => {
    if (event.kind === "whole") json = event.data;
  });
  return json;
}

/** `requestJson`, with a failure given as `{ error }`. */
export const fetchJson = (server: Server, path: string, body?: object): Promise<unknown> =>
  requestJson(server, path, body).catch((error) => {
    server.signal?.throwIfAborted();
    return { error: error.message };
  });

/** The response, once its status is known to be good. */
async function send(server: Server, path: string, body: object | undefined, watch: Watch): Promise<Response> {
  const { target, options } = server;
  // The client drops the body of some errors and the cause of a timeout, so a failure is read before the client sees it.
  let failure: unknown;
  async function checkedFetch(url: unknown, init: RequestInit): Promise<Response> {
    try {
      const response = await Promise.resolve((options.fetch ?? fetch)(String(url), init)).catch(noConnection);
      watch.heard();
      if (response.headers.get("server") === "llama.cpp") llamaCppServers.add(target);
      if (!response.ok) throw toStatusFailure(response, await text(piecesOf(response, watch)));
      return response;
    } catch (error) {
      failure = error;
      throw error;
    }
  }
  // llama.cpp offers to keep a connection open, and then closes it, by when the next request may be on its way.
  const headers = llamaCppServers.has(target) ? { connection: "close" } : {};
  const sent = { path: `/${path}`, headers, signal: watch.signal, ...(body && { body }) };
  const response = sendWithClient(server, { method: body ? "post" : "get", ...sent }, checkedFetch);
  return response.catch((error) => Promise.reject(failure ?? error));
}

function toStatusFailure({ status, headers }: Response, body: string): RequestFailure {
  const location = status < 400 && headers.get("location");
  if (!location) return readFailure(tryParseJson(body) ?? body, status, headers);
  return new RequestFailure(`the server redirects to ${location}. If you trust it, make that the base URL`, { status });
}

async function readEvents(response: Response, watch: Watch, deliver: (event: WireEvent) => void): Promise<void> {
  const parser = createParser({
    onEvent({ event, data }) {
      const read = /^(ping|keep-?alive)$/.test(event ?? "") ? undefined : toEvent(data);
      if (read) deliver(read);
    },
  });
  if (response.headers.get("content-type")?.includes("event-stream")) {
    for await (const piece of piecesOf(response, watch)) parser.feed(piece);
  } else {
    const whole = await text(piecesOf(response, watch));
    if (!/^\s*(data|event)?:/.test(whole)) return deliver({ kind: "whole", data: readWhole(whole) });
    parser.feed(whole);
  }
  // The last event may lack its closing blank line.
  parser.feed("\n\n");
}

/** An event with no object in it, such as `null`, only keeps the connection open. */
function toEvent(text: string): WireEvent | undefined {
  const trimmed = text.trim();
  if (trimmed.startsWith("[DONE]")) return { kind: "done" };
  const data = tryParseJson(trimmed || "null");
  if (data === undefined) throw new RequestFailure("the answer broke off inside an event");
  if (hasError(data)) throw readFailure(data);
  return isFields(data) ? { kind: "chunk", data } : undefined;
}

const hasError = (json: unknown) => Boolean(field(Array.isArray(json) ? json[0] : json, "error"));

/** The body's text, as it arrives. Piping it through a TextDecoderStream would cost more than all the rest of reading it. */
async function* piecesOf({ body }: Response, watch: Watch): AsyncGenerator<string> {
  if (!body) return;
  const reader = body.getReader();
  const decoder = new TextDecoder();
  // A user's own fetch may ignore the signal.
  const cancel = () => void reader.cancel().catch(() => {});
  watch.signal.addEventListener("abort", cancel);
  let size = 0;
  try {
    if (watch.signal.aborted) cancel();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      watch.heard();
      size = checkReplySize(size + piece.value.byteLength);
      yield decoder.decode(piece.value, { stream: true });
    }
    watch.signal.throwIfAborted();
    yield decoder.decode();
  } catch (error) {
    throw error instanceof RequestFailure ? error : brokeOff(error);
  }
}

function readWhole(text: string): unknown {
  const json = tryParseJson(text);
  if (hasError(json)) throw readFailure(json);
  if (json !== undefined) return json;
  if (/^\s*(\{|$)/.test(text)) throw new RequestFailure("the answer broke off");
  throw new RequestFailure(`the answer is not JSON: ${readFailure(text).message}. Check the base URL`, {
    retryable: false,
  });
}

function noConnection(error: unknown): never {
  const cause = rootCause(error);
  if (field(cause, "code") === "UND_ERR_HEADERS_TIMEOUT") throw brokeOff(cause);
  throw new RequestFailure(`no connection (${reasonOf(cause)})`, { unreachable: true, cause });
}

function brokeOff(error: unknown): RequestFailure {
  const cause = rootCause(error);
  if (/^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(String(field(cause, "code")))) {
    const advice = "To wait longer than Node's own fetch does, give model() a `fetch` with longer timeouts.";
    return new RequestFailure("nothing came for 5 minutes", { advice, cause });
  }
  return new RequestFailure(`the answer broke off (${reasonOf(cause)})`, { cause });
}

/** `fetch` says only "fetch failed", and keeps the reason in a cause. */
const rootCause = (error: unknown): unknown => (field(error, "cause") ? rootCause(field(error, "cause")) : error);

const reasonOf = (error: unknown) => String(field(error, "message") || field(error, "code") || error);
