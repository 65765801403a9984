import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { checkOptions, type JsonObject } from "loopwright";
import { model, type ServedModel } from "../../../models/src/model.ts";
import type { Model } from "../../../models/src/types.ts";
import { type ScriptedReply, scripted } from "../scripted.ts";
import { DIALECTS, type Dialect, LENIENT } from "./dialects.ts";
import { sendError, serve } from "./serve.ts";

export interface MockServerOptions {
  /** Behave as this provider: refuse what it refuses, and answer in its manner. */
  provider?: keyof typeof DIALECTS | undefined;
  /** Answer 401 to a request without this key. */
  apiKey?: string | undefined;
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
  /** Every request so far, as it arrived. */
  readonly requests: readonly { path: string; headers: IncomingHttpHeaders; body: JsonObject }[];
  close(): Promise<void>;
}

/** An OpenAI-compatible server on a free loopback port. Its answers come from a model, or from scripted replies. */
export async function mockServer(
  answers: Model | readonly ScriptedReply[],
  options: MockServerOptions = {},
): Promise<MockServer> {
  checkOptions("mockServer()", options, ["provider", "apiKey"]);
  const { provider, apiKey } = options;
  if (provider !== undefined && !Object.hasOwn(DIALECTS, provider)) {
    throw new TypeError(`mockServer(): provider must be one of ${Object.keys(DIALECTS).join(", ")}.`);
  }
  const dialect: Dialect = provider ? DIALECTS[provider] : LENIENT;
  const brain = typeof answers === "function" ? answers : scripted(answers);
  const requests: MockServer["requests"][number][] = [];

  async function handle(request: IncomingMessage, out: ServerResponse) {
    const { headers, url = "" } = request;
    const body = (await json(request).catch(() => ({}))) as JsonObject;
    requests.push({ path: url, headers, body });
    if (apiKey && headers.authorization !== `Bearer ${apiKey}`)
      return sendError(out, dialect, 401, "The API key is wrong.");
    await serve(out, url.split("?")[0] ?? "", body, brain, dialect);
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
