import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { checkRules, is, type JsonObject } from "@loopwright/base";
import { type Model, model, type ServedModel } from "@loopwright/models";
import { type ScriptedReply, scripted } from "../scripted.ts";
import { DIALECTS, type Dialect, LENIENT } from "./dialects.ts";
import { answerOllamaRoute } from "./ollama.ts";
import { sendError, sendJson, sendRateLimited, serve } from "./serve.ts";

export interface MockServerOptions {
  /** Behave as this provider: refuse what it refuses, and answer as it does. */
  provider?: keyof typeof DIALECTS | undefined;
  /** Answer 401 to a request without this key. */
  apiKey?: string | undefined;
  /** Accept this many requests in any one second, and answer 429 to the rest. */
  requestsPerSecond?: number | undefined;
}

export interface MockServer {
  /** The base URL, such as "http://127.0.0.1:41234/v1". */
  readonly url: string;
  /** A model that calls this server. */
  readonly model: ServedModel;
  /** This server as a model's name, for LOOPWRIGHT_MODEL or `--model`. */
  readonly modelName: string;
  /** Sends a request here, whichever host it was meant for: `model("groq/…", { fetch: server.fetch })`. */
  readonly fetch: (url: string, init: RequestInit) => Promise<Response>;
  /** Every request for a reply so far, as it arrived. */
  readonly requests: readonly { path: string; headers: IncomingHttpHeaders; body: JsonObject }[];
  close(): Promise<void>;
}

/**
 * An OpenAI-compatible server on a free loopback port. Its answers come from a model, or from scripted replies.
 * @example
 * ```ts
 * import { mockServer } from "loopwright/testing";
 * const server = await mockServer(["Hello"], { provider: "mistral" });
 * await server.model({ messages: [{ role: "user", content: "Hi" }] }).finally(server.close);
 * ```
 */
export async function mockServer(
  answers: Model | readonly ScriptedReply[],
  options: MockServerOptions = {},
): Promise<MockServer> {
  checkRules("mockServer()", options, {
    provider: is.oneOf(...Object.keys(DIALECTS)),
    apiKey: is.text,
    requestsPerSecond: is.positiveInteger,
  });
  const { provider, apiKey, requestsPerSecond } = options;
  const dialect: Dialect = provider ? DIALECTS[provider] : LENIENT;
  const answerer = typeof answers === "function" ? answers : scripted(answers);
  const requests: MockServer["requests"][number][] = [];
  /** When each of the latest `requestsPerSecond` requests was accepted. */
  const acceptedAt: number[] = [];

  /** How long until another request is allowed. If that is now, it counts as accepted. */
  function msUntilAllowed(): number {
    if (requestsPerSecond === undefined) return 0;
    const now = performance.now();
    const waitMs = (acceptedAt.at(-requestsPerSecond) ?? -Infinity) + 1000 - now;
    if (waitMs <= 0 && acceptedAt.push(now) > requestsPerSecond) acceptedAt.shift();
    return waitMs;
  }

  async function handle(request: IncomingMessage, out: ServerResponse) {
    const { headers, url = "" } = request;
    const body = (await json(request).catch(() => ({}))) as JsonObject;
    // A client may ask about the model. Those are not requests for a reply.
    if (dialect.isOllama && url.startsWith("/api/"))
      return sendJson(out, ...answerOllamaRoute(url, body, requests.at(-1)?.body.model));
    if (request.method === "GET" || url.startsWith("/api/show"))
      return sendError(out, dialect, 404, `There is nothing at ${url}.`);
    requests.push({ path: url, headers, body });
    if (apiKey && headers.authorization !== `Bearer ${apiKey}`)
      return sendError(out, dialect, 401, "The API key is wrong.");
    const waitMs = msUntilAllowed();
    if (waitMs > 0) return sendRateLimited(out, dialect, waitMs);
    await serve(out, url.split("?")[0] ?? "", body, answerer, dialect);
  }

  const server = createServer((request, out) => handle(request, out).catch(() => out.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const url = `${origin}/v1`;
  const redirect: MockServer["fetch"] = (meant, init) => {
    const { pathname, search } = new URL(meant);
    return fetch(origin + pathname + search, init);
  };
  const connection = { baseUrl: url, apiKey, retryDelayMs: 1 };
  return {
    url,
    model: provider ? model(`${provider}/mock`, connection) : model({ ...connection, name: "mock" }),
    modelName: `${url}#mock`,
    fetch: redirect,
    requests,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
