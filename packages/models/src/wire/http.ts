// One HTTP request through the openai package, with what the package lacks: no headers but ours, an idle timeout, a
// size limit, and a RequestFailure for each way that it can go wrong, including those that the package ignores.
import { createParser } from "eventsource-parser";
import OpenAI, { APIError } from "openai";
import { RequestFailure, toFailure } from "../failure.ts";
import { field, isFields, tryParseJson } from "../fields.ts";
import { IDLE_TIMEOUT_MS, type ModelOptions } from "../options.ts";
import type { Target } from "../providers/target.ts";
import type { WireEvent } from "./format.ts";

const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;
const TOO_LARGE = "the answer is over the limit of 64 MiB. Set settings.maxTokens";

/** How long a stream may stay open after `[DONE]`. One that ends by itself leaves its connection for the next request. */
const CLOSING_MS = 100;

export interface Server {
  target: Target;
  options: ModelOptions;
  key: string | undefined;
  signal: AbortSignal | undefined;
}

class Client extends OpenAI {
  /** The package's own version drops a body that has no `error` key. */
  protected override makeStatusError(status: number, json: object, text: string | undefined, headers: Headers) {
    return new APIError(status, { body: json ?? text }, undefined, headers);
  }
}

/** Sends `body`, or a GET if there is none, and gives the events of the answer. */
export async function* post(server: Server, path: string, body: object | undefined): AsyncGenerator<WireEvent> {
  const { options, signal } = server;
  const { idleTimeoutMs = IDLE_TIMEOUT_MS } = options;
  const stop = new AbortController();
  const abort = () => stop.abort(signal?.reason);
  const idle = setTimeout(
    () => stop.abort(new RequestFailure(`nothing came for ${idleTimeoutMs} ms (idleTimeoutMs)`)),
    idleTimeoutMs,
  );
  let closing: ReturnType<typeof setTimeout> | undefined;
  signal?.throwIfAborted();
  signal?.addEventListener("abort", abort);
  let isComplete = false;
  try {
    const read = (response: Response) => readText(response, stop, () => idle.refresh());
    const send: Send = async (url, init) => {
      const response = await sendRequest(server, url, init, stop.signal);
      idle.refresh();
      // The package reads the body of an error itself, and would do so with no limit.
      return response.ok ? response : new Response((await join(read(response))) || null, response);
    };
    const [client, fetchOptions] = [clientFor(server), { send } as object];
    const stopped = new Promise<never>((_, reject) => stop.signal.addEventListener("abort", reject));
    // The race covers a custom fetch that ignores its signal.
    const response = await Promise.race([
      (body ? client.post(path, { body, fetchOptions }) : client.get(path, { fetchOptions })).asResponse(),
      stopped,
    ]);
    for await (const event of readEvents(response, read(response))) {
      if (closing) continue;
      if (event.kind === "done") closing = setTimeout(() => stop.abort(), CLOSING_MS);
      yield event;
    }
    stop.signal.throwIfAborted();
    isComplete = true;
  } catch (error) {
    // The answer was complete, so it does not matter how the connection ended.
    if (closing) return;
    throw stop.signal.aborted ? stop.signal.reason : asFailure(error);
  } finally {
    clearTimeout(idle);
    clearTimeout(closing);
    signal?.removeEventListener("abort", abort);
    if (!isComplete) stop.abort();
  }
}

/** The JSON at a path relative to the base URL. A failure is given as `{ error }`. */
export async function fetchJson(server: Server, path: string, body?: object): Promise<unknown> {
  const { origin, pathname } = new URL(server.target.baseUrl);
  try {
    for await (const event of post(server, new URL(path, `${origin}${pathname}/`).href, body)) {
      if (event.kind === "whole") return event.data;
    }
    return undefined;
  } catch (error) {
    server.signal?.throwIfAborted();
    return { error: (error as Error).message };
  }
}

async function* readEvents(response: Response, body: AsyncIterable<string>): AsyncGenerator<WireEvent> {
  let pieces: Iterable<string> | AsyncIterable<string> = body;
  if (!response.body || !response.headers.get("content-type")?.includes("event-stream")) {
    const text = await join(body);
    if (!/^\s*(data|event)?:/.test(text)) return yield { kind: "whole", data: readWhole(text) };
    pieces = [text];
  }
  const arrived: string[] = [];
  const parser = createParser({
    onEvent: ({ event, data }) => void (/^(ping|keep-?alive)$/.test(event ?? "") || arrived.push(data)),
  });
  for await (const piece of pieces) {
    parser.feed(piece);
    for (const data of arrived.splice(0)) yield* toEvents(data);
  }
  // The last event may lack its closing blank line.
  parser.feed("\n\n");
  for (const data of arrived) yield* toEvents(data);
}

/** An event with no object in it, such as `null`, only keeps the connection open. */
function toEvents(text: string): WireEvent[] {
  if (text.trim().startsWith("[DONE]")) return [{ kind: "done" }];
  const data: unknown = text.trim() === "" ? null : JSON.parse(text);
  if (hasError(data)) throw toFailure(data);
  return isFields(data) ? [{ kind: "chunk", data }] : [];
}

const hasError = (json: unknown) => Boolean(field(Array.isArray(json) ? json[0] : json, "error"));

type Send = (url: string, init: RequestInit) => Promise<Response>;

/** A client is costly to make, so a model keeps one. Each request brings its own `send` in its `fetchOptions`. */
const clients = new WeakMap<ModelOptions, { baseUrl: string; client: Client }>();

function clientFor({ target: { baseUrl }, options }: Server): Client {
  const known = clients.get(options);
  if (known?.baseUrl === baseUrl) return known.client;
  const { origin, pathname, searchParams } = new URL(baseUrl);
  const client = new Client({
    baseURL: origin + pathname,
    defaultQuery: Object.fromEntries(searchParams),
    apiKey: "set below",
    maxRetries: 0,
    logLevel: "off",
    fetch(url, given) {
      const { send, ...init } = given as RequestInit & { send: Send };
      return send(String(url), init);
    },
  });
  clients.set(options, { baseUrl, client });
  return client;
}

function sendRequest({ options, key }: Server, url: string, init: RequestInit, signal: AbortSignal) {
  // The package adds headers from OPENAI_* variables, whatever the host.
  const headers = new Headers(url.startsWith("https://api.openai.com/") ? init.headers : undefined);
  headers.set("content-type", "application/json");
  if (key) headers.set("authorization", `Bearer ${key}`);
  else headers.delete("authorization");
  for (const [name, value] of Object.entries(options.headers ?? {})) headers.set(name, value);
  // Following a redirect would take the prompt and those headers to a host that the user never named.
  return (options.fetch ?? fetch)(url, { ...init, headers, signal, redirect: "manual" });
}

/** The body as it arrives. It uses the reader directly, since piping through transforms costs more than the request. */
async function* readText({ body }: Response, stop: AbortController, onBytes: () => void): AsyncGenerator<string> {
  if (!body) return;
  const reader = body.getReader();
  const cancel = () => reader.cancel().catch(() => {});
  stop.signal.addEventListener("abort", cancel);
  if (stop.signal.aborted) cancel();
  const decoder = new TextDecoder();
  for (let total = 0; ; ) {
    const { done, value } = await reader.read();
    stop.signal.throwIfAborted();
    if (done) return yield decoder.decode();
    onBytes();
    total += value.length;
    if (total <= MAX_RESPONSE_BYTES) yield decoder.decode(value, { stream: true });
    else stop.abort(new RequestFailure(TOO_LARGE, { retryable: false }));
  }
}

async function join(pieces: AsyncIterable<string>): Promise<string> {
  let text = "";
  for await (const piece of pieces) text += piece;
  return text;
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

function asFailure(error: unknown): RequestFailure {
  if (error instanceof RequestFailure) return error;
  if (error instanceof APIError && error.status) {
    const { status, headers } = error;
    const location = status < 400 && headers?.get("location");
    if (!location) return toFailure(field(error.error, "body"), status, headers);
    return new RequestFailure(`the server redirects to ${location}. If you trust it, make that the base URL`, {
      status,
    });
  }
  let root = error;
  while (field(root, "cause")) root = field(root, "cause");
  const reason = String(field(root, "message") || field(root, "code") || root);
  if (error instanceof APIError)
    return new RequestFailure(`no connection (${reason})`, { unreachable: true, cause: root });
  return new RequestFailure(`the answer broke off (${reason})`, { cause: root });
}
