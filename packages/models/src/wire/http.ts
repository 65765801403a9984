// One HTTP request to a model's server, with an idle timeout, a size limit, and a RequestFailure for each way that it
// can go wrong.

import { field, isFields, tryParseJson } from "@loopwright/base";
import { createParser } from "eventsource-parser";
import { RequestFailure, toFailure } from "../failure.ts";
import type { ModelOptions } from "../options.ts";
import type { Target } from "../providers/target.ts";
import { type Watch, watchRequest } from "../watch.ts";
import type { WireEvent } from "./format.ts";

const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;
const TOO_LARGE = "the answer is over the limit of 64 MiB. Set settings.maxTokens";

/** How long a stream may stay open after `[DONE]`. One that ends by itself leaves its connection for the next request. */
const CLOSING_MS = 100;

/**
 * The servers that have turned out to be llama.cpp. It offers to keep a connection open, and then closes it just after a
 * stream, by when the next request may have been sent on it. So each request to one of these gets its own connection.
 */
const closingServers = new WeakSet<Target>();

export interface Server {
  target: Target;
  options: ModelOptions;
  key: string | undefined;
  signal: AbortSignal | undefined;
}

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
    const response = await watch.race(send(server, path, body, watch.signal));
    watch.heard();
    if (response.headers.get("server") === "llama.cpp") closingServers.add(server.target);
    if (!response.ok) throw toStatusFailure(response, await readAll(response, watch));
    await readEvents(response, watch, deliver);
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

/** The JSON at a path relative to the base URL. A failure is given as `{ error }`. */
export async function fetchJson(server: Server, path: string, body?: object): Promise<unknown> {
  let json: unknown;
  try {
    await request(server, path, body, (event) => {
      if (event.kind === "whole") json = event.data;
    });
    return json;
  } catch (error) {
    server.signal?.throwIfAborted();
    return { error: (error as Error).message };
  }
}

async function send({ target, options, key }: Server, path: string, body: object | undefined, signal: AbortSignal) {
  const { origin, pathname, search } = new URL(target.baseUrl);
  const url = new URL(path, `${origin}${pathname.replace(/\/?$/, "/")}`).href + search;
  const method = body ? "POST" : "GET";
  const text = body && JSON.stringify(body);
  try {
    const headers = new Headers(origin === "https://api.openai.com" ? openAiHeaders() : undefined);
    headers.set("content-type", "application/json");
    if (closingServers.has(target)) headers.set("connection", "close");
    if (key) headers.set("authorization", `Bearer ${key}`);
    for (const [name, value] of Object.entries(options.headers ?? {})) headers.set(name, value);
    // Following a redirect would take the prompt and those headers to a host that the user never named.
    return await (options.fetch ?? fetch)(url, { method, body: text, headers, signal, redirect: "manual" });
  } catch (error) {
    const { reason, cause } = rootCause(error);
    throw new RequestFailure(`no connection (${reason})`, { unreachable: true, cause });
  }
}

/** The headers that OpenAI's own clients take from the environment. */
function openAiHeaders(): [string, string][] {
  const { OPENAI_ORG_ID = "", OPENAI_PROJECT_ID = "", OPENAI_CUSTOM_HEADERS = "" } = process.env;
  const lines = `OpenAI-Organization:${OPENAI_ORG_ID}\nOpenAI-Project:${OPENAI_PROJECT_ID}\n${OPENAI_CUSTOM_HEADERS}`;
  return [...lines.matchAll(/^[ \t]*([^:\s]+)[ \t]*:[ \t]*(\S.*)$/gm)].map(([, name = "", value = ""]) => [
    name,
    value,
  ]);
}

function toStatusFailure({ status, headers }: Response, text: string): RequestFailure {
  const location = status < 400 && headers.get("location");
  if (!location) return toFailure(tryParseJson(text) ?? text, status, headers);
  return new RequestFailure(`the server redirects to ${location}. If you trust it, make that the base URL`, { status });
}

async function readEvents(response: Response, watch: Watch, deliver: (event: WireEvent) => void): Promise<void> {
  const parser = createParser({
    onEvent({ event, data }) {
      const read = /^(ping|keep-?alive)$/.test(event ?? "") ? undefined : toEvent(data);
      if (read) deliver(read);
    },
  });
  if (response.body && response.headers.get("content-type")?.includes("event-stream")) {
    await readText(response, watch, parser.feed);
  } else {
    const text = await readAll(response, watch);
    if (!/^\s*(data|event)?:/.test(text)) return deliver({ kind: "whole", data: readWhole(text) });
    parser.feed(text);
  }
  // The last event may lack its closing blank line.
  parser.feed("\n\n");
}

/** An event with no object in it, such as `null`, only keeps the connection open. */
function toEvent(text: string): WireEvent | undefined {
  const trimmed = text.trim();
  if (trimmed.startsWith("[DONE]")) return { kind: "done" };
  let data: unknown;
  try {
    data = trimmed && JSON.parse(text);
  } catch (error) {
    brokeOff(error);
  }
  if (hasError(data)) throw toFailure(data);
  return isFields(data) ? { kind: "chunk", data } : undefined;
}

const hasError = (json: unknown) => Boolean(field(Array.isArray(json) ? json[0] : json, "error"));

/** Passes on the body as it arrives. It uses the reader directly, since piping through transforms costs more than the request. */
async function readText({ body }: Response, watch: Watch, onText: (text: string) => void): Promise<void> {
  if (!body) return;
  const reader = body.getReader();
  const cancel = () => reader.cancel().catch(() => {});
  watch.signal.addEventListener("abort", cancel);
  if (watch.signal.aborted) cancel();
  const decoder = new TextDecoder();
  for (let total = 0; ; ) {
    const { done, value } = await reader.read().catch(brokeOff);
    watch.signal.throwIfAborted();
    if (done) return onText(decoder.decode());
    watch.heard();
    total += value.length;
    if (total > MAX_RESPONSE_BYTES) throw new RequestFailure(TOO_LARGE, { retryable: false });
    onText(decoder.decode(value, { stream: true }));
  }
}

async function readAll(response: Response, watch: Watch): Promise<string> {
  const pieces: string[] = [];
  await readText(response, watch, (piece) => pieces.push(piece));
  return pieces.join("");
}

function readWhole(text: string): unknown {
  const json = tryParseJson(text);
  if (hasError(json)) throw toFailure(json);
  if (json !== undefined) return json;
  if (/^\s*(\{|$)/.test(text)) throw new RequestFailure("the answer broke off");
  throw new RequestFailure(`the answer is not JSON: ${toFailure(text).message}. Check the base URL`, {
    retryable: false,
  });
}

function brokeOff(error: unknown): never {
  const { reason, cause } = rootCause(error);
  throw new RequestFailure(`the answer broke off (${reason})`, { cause });
}

/** `fetch` says only "fetch failed", and keeps the reason in a cause. */
function rootCause(error: unknown): { reason: string; cause: unknown } {
  let cause = error;
  while (field(cause, "cause")) cause = field(cause, "cause");
  return { reason: String(field(cause, "message") || field(cause, "code") || cause), cause };
}
