// One HTTP request through the openai package, fenced in: our headers only, an idle timeout, a size limit, and a
// Fault for each way that it can go wrong, some of which the package passes over in silence.
import OpenAI, { APIError } from "openai";
import { Stream } from "openai/streaming";
import type { ModelOptions } from "../options.ts";
import type { Target } from "../providers/target.ts";
import { Fault, field, toFault } from "./fault.ts";
import type { WireEvent } from "./types.ts";

const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;
const NEWLINE = 10;

interface Post {
  target: Target;
  options: ModelOptions;
  key: string | undefined;
  path: string;
  body: Record<string, unknown>;
  signal: AbortSignal | undefined;
}

class Client extends OpenAI {
  /** The package's own version drops a body that has no `error` key. */
  protected override makeStatusError(status: number, json: object, text: string | undefined, headers: Headers) {
    return new APIError(status, { body: json ?? text }, undefined, headers);
  }
}

export async function* post(request: Post): AsyncGenerator<WireEvent> {
  const { options, path, body, signal } = request;
  const { idleTimeoutMs = 240_000 } = options;
  const stop = new AbortController();
  const abort = () => stop.abort(signal?.reason);
  const idle = setTimeout(
    () => stop.abort(new Fault(`nothing came for ${idleTimeoutMs} ms (idleTimeoutMs)`, {})),
    idleTimeoutMs,
  );
  signal?.addEventListener("abort", abort);
  try {
    const client = connect(request, stop, () => idle.refresh());
    const stopped = new Promise<never>((_, reject) => stop.signal.addEventListener("abort", reject));
    // The race covers a custom fetch that ignores its signal.
    let response = await Promise.race([client.post(path, { body }).asResponse(), stopped]);
    if (!response.headers.get("content-type")?.includes("event-stream")) {
      const text = await response.text();
      if (!/^\s*(data|event)?:/.test(text)) return yield { data: readWhole(text), whole: true };
      response = new Response(text);
    }
    for await (const data of Stream.fromSSEResponse(response, new AbortController(), client))
      yield { data, whole: false };
    stop.signal.throwIfAborted();
  } catch (error) {
    throw stop.signal.aborted ? stop.signal.reason : asFault(error);
  } finally {
    clearTimeout(idle);
    signal?.removeEventListener("abort", abort);
    stop.abort();
  }
}

function connect({ target, options, key }: Post, stop: AbortController, onBytes: () => void): Client {
  const { origin, pathname, searchParams } = new URL(target.baseUrl);
  return new Client({
    baseURL: origin + pathname,
    defaultQuery: Object.fromEntries(searchParams),
    apiKey: "set below",
    maxRetries: 0,
    logLevel: "off",
    async fetch(url, init) {
      // The package adds headers from OPENAI_* variables, whatever the host.
      const headers = new Headers(origin === "https://api.openai.com" ? init?.headers : undefined);
      headers.set("content-type", "application/json");
      if (key) headers.set("authorization", `Bearer ${key}`);
      else headers.delete("authorization");
      for (const [name, value] of Object.entries(options.headers ?? {})) headers.set(name, value);
      // Following a redirect would take the prompt and those headers to a host that the user never named.
      const response = await (options.fetch ?? fetch)(String(url), {
        ...init,
        headers,
        signal: stop.signal,
        redirect: "manual",
      });
      onBytes();
      return new Response(response.body?.pipeThrough(meter(stop, onBytes), { signal: stop.signal }), response);
    },
  });
}

/** Counts bytes, and holds them until a line ends: the package reads an unfinished line again with every chunk. */
function meter(stop: AbortController, onBytes: () => void): TransformStream<Uint8Array, Uint8Array> {
  let held: Uint8Array[] = [];
  let total = 0;
  const flush = (out: TransformStreamDefaultController<Uint8Array>) => {
    out.enqueue(new Uint8Array(Buffer.concat(held)));
    held = [];
  };
  return new TransformStream({
    transform(chunk, out) {
      onBytes();
      total += chunk.length;
      if (total > MAX_RESPONSE_BYTES) {
        return stop.abort(
          new Fault("the answer is over the limit of 64 MiB. Set settings.maxTokens", { passing: false }),
        );
      }
      held.push(chunk);
      if (chunk.includes(NEWLINE)) flush(out);
    },
    flush,
  });
}

function readWhole(text: string): unknown {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    if (/^\s*(\{|$)/.test(text)) throw new Fault("the answer broke off", {});
    throw new Fault(`the answer is not JSON: ${toFault(text).message}. Check the base URL`, { passing: false });
  }
  if (field(Array.isArray(json) ? json[0] : json, "error")) throw toFault(json);
  return json;
}

function asFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof APIError && error.status) {
    const { status, headers } = error;
    const location = status < 400 && headers?.get("location");
    if (location)
      return new Fault(`the server redirects to ${location}. If you trust it, make that the base URL`, { status });
    return toFault(field(error.error, "body"), status, headers);
  }
  if (error instanceof APIError && error.error) return toFault({ error: error.error });

  let root = error;
  while (field(root, "cause")) root = field(root, "cause");
  const reason = String(field(root, "message") || field(root, "code") || root);
  if (error instanceof APIError) return new Fault(`no connection (${reason})`, { unreached: true, cause: root });
  return new Fault(`the answer broke off (${reason})`, { cause: root });
}
