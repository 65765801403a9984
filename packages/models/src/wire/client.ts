// Sets up OpenAI's client for one server. The client builds each request's address and headers. Its defaults suit
// OpenAI's own API, so those that would harm another server, or hide a failure, are turned off here.
import { LONGEST_TIMER } from "@loopwright/base";
import { AzureOpenAI, type ClientOptions, OpenAI } from "openai";
import type { ModelOptions } from "../options.ts";
import { openAiBaseUrl } from "../providers/list.ts";
import type { Target } from "../providers/target.ts";
import { isAzure, sameService } from "../providers/url.ts";

export interface Server {
  target: Target;
  options: ModelOptions;
  key: string | undefined;
  signal: AbortSignal | undefined;
}

type Request = Awaited<Parameters<OpenAI["request"]>[0]>;
type Fetch = (url: unknown, init: RequestInit) => Promise<Response>;

/** Making a client costs as much as sending a request with it, so a server's is kept until its key changes. */
const clients = new WeakMap<Target, Pick<Server, "options" | "key"> & { client: OpenAI }>();

/** Has the client build a request, and `fetch` send it. */
export function sendWithClient(server: Server, request: Request, fetch: Fetch): Promise<Response> {
  const { target, options, key } = server;
  const kept = clients.get(target);
  const client = kept?.options === options && kept.key === key ? kept.client : createClient(server);
  clients.set(target, { options, key, client });
  return client.request({ ...request, fetchOptions: { fetch } as never }).asResponse();
}

/** The client takes one fetch for all its requests. So each request brings its own, among its `fetchOptions`. */
function fetchOfRequest(url: unknown, given: RequestInit | undefined): Promise<Response> {
  const { fetch, ...init } = given as RequestInit & { fetch: Fetch };
  return fetch(url, init);
}

function createClient({ target, options, key }: Server): OpenAI {
  const { baseUrl } = target;
  const { origin, pathname, searchParams } = new URL(baseUrl);
  const isOpenAi = sameService(baseUrl, openAiBaseUrl());
  // Azure takes a key in a header of its own. A Microsoft Entra token, which is a JWT, goes as a bearer token.
  const isAzureKey = isAzure(baseUrl) && key !== undefined && !key.startsWith("eyJ");
  const settings = {
    baseURL: origin + pathname,
    defaultQuery: Object.fromEntries(searchParams),
    // The client insists on a key, and would take OPENAI_API_KEY for any server. A null header is not sent.
    apiKey: key ?? "none",
    ...(!isOpenAi && { organization: null, project: null }),
    defaultHeaders: {
      ...(!isOpenAi && withoutCustomHeaders()),
      ...(isAzure(baseUrl) && { "api-key": isAzureKey ? key : null }),
      authorization: key && !isAzureKey ? `Bearer ${key}` : null,
      ...options.headers,
    },
    // Retries and timeouts are ours, since the client's do not cover a stream. Its log would show prompts and headers.
    maxRetries: 0,
    timeout: LONGEST_TIMER,
    logLevel: "off",
    // Following a redirect would take the prompt and the key to a host that the user never named.
    fetchOptions: { redirect: "manual" },
    fetch: fetchOfRequest,
  } satisfies ClientOptions;
  // Azure's dated API versions have the deployment's name in the path.
  const apiVersion = isAzure(baseUrl) && !pathname.endsWith("/v1") && searchParams.get("api-version");
  return apiVersion ? new AzureOpenAI({ ...settings, apiVersion }) : new OpenAI(settings);
}

/** The client sends the lines of OPENAI_CUSTOM_HEADERS to every server, unless each is set to null. */
function withoutCustomHeaders(): Record<string, null> {
  const names = process.env.OPENAI_CUSTOM_HEADERS?.match(/^[^:\n]+(?=:)/gm) ?? [];
  return Object.fromEntries(names.map((name) => [name.trim().toLowerCase(), null]));
}
