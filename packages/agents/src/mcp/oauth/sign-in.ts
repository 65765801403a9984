// One sign-in. The client's own flow does discovery, registration, PKCE and the check of the issuer.
import { addSecret, clip, messageOf, redactError } from "@loopwright/base";
import {
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
  OAuthError,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { isPrivateRoute } from "../config/server.ts";
import type { Address, ServerSpec } from "../config/types.ts";
import { withTimeLimit } from "../http.ts";
import type { LoginOptions } from "../login.ts";
import { Server } from "../server.ts";
import { openCallback } from "./callback.ts";
import { type Grant, type Login, loginFile, readLogin, updateLogin } from "./logins.ts";

const WAIT_MINUTES = 10;

type Spec = ServerSpec & { readonly target: Address };
type Callback = Awaited<ReturnType<typeof openCallback>>;

/** Gives the path of the file that holds the tokens. An earlier sign-in stays until this one has succeeded. */
export async function signIn(spec: Spec, options: LoginOptions): Promise<string> {
  const file = loginFile(spec.target.url);
  const challenge = await challengeOf(spec, options);
  const earlier = await readLogin(file);
  let callback: Callback | undefined;
  try {
    callback = await openCallback(spec.target.auth?.callbackPort ?? 0);
    const wanted = {
      scope: computeScopeUnion(challenge?.scope, earlier.wanted?.scope),
      metadataUrl: challenge?.metadataUrl ?? earlier.wanted?.metadataUrl,
    };
    const grant = await authorize(spec, { ...earlier, wanted }, callback, options);
    await updateLogin(file, () => ({ grant }));
    return file;
  } catch (error) {
    options.signal?.throwIfAborted();
    // A scope that the issuer does not give would otherwise fail every later sign-in too.
    if (error instanceof OAuthError) await updateLogin(file, ({ grant }) => ({ grant }));
    const reason = clip(messageOf(error), 2000);
    const fix = /dynamic client registration/i.test(reason)
      ? '. Register a client with it, and give "auth": { "clientId": "…" } in the config.'
      : "";
    throw new Error(`Could not sign in to MCP server ${JSON.stringify(spec.name)}: ${reason}${fix}`, {
      cause: redactError(error),
    });
  } finally {
    callback?.close();
  }
}

/** Connects with no token. The server's refusal says where to sign in, and for which scopes. */
async function challengeOf(spec: Spec, { fetch: send = fetch, signal }: LoginOptions): Promise<Login["wanted"]> {
  signal?.throwIfAborted();
  let reply: Response | undefined;
  const server = new Server({ ...spec, target: { ...spec.target, auth: undefined } }, async (url, init) => {
    const response = await send(url, init);
    if (reply?.status !== 401) reply = response;
    return response;
  });
  const close = () => server.close();
  signal?.addEventListener("abort", close);
  try {
    await server.start();
    return undefined;
  } catch (error) {
    signal?.throwIfAborted();
    if (!reply) throw error;
    const { scope, resourceMetadataUrl } = extractWWWAuthenticateParams(reply);
    return { scope, metadataUrl: resourceMetadataUrl?.href };
  } finally {
    signal?.removeEventListener("abort", close);
    await close();
  }
}

async function authorize(spec: Spec, earlier: Login, callback: Callback, options: LoginOptions): Promise<Grant> {
  const { url, auth: { clientId, clientSecret } = {} } = spec.target;
  const { scope, metadataUrl } = earlier.wanted ?? {};
  const grant: { -readonly [Key in keyof Grant]?: Grant[Key] } = {};
  if (clientId) grant.client = { client_id: clientId, client_secret: clientSecret };
  if (clientSecret) addSecret(clientSecret);
  let verifier = "";
  let page = url;

  // With no `clientId`, each sign-in registers a client of its own, since a registration names the callback's port.
  const provider: OAuthClientProvider = {
    redirectUrl: callback.url,
    clientMetadata: {
      client_name: "Loopwright",
      redirect_uris: [callback.url],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    sdkLogger: {},
    state: () => callback.state,
    clientInformation: () => grant.client,
    saveClientInformation: (client) => void Object.assign(grant, { client }),
    discoveryState: () => grant.issuer,
    saveDiscoveryState: (issuer) => void Object.assign(grant, { issuer }),
    saveResourceUrl: (resource) => void Object.assign(grant, { resource }),
    tokens: () => undefined,
    saveTokens: (tokens) => void Object.assign(grant, { tokens }),
    codeVerifier: () => verifier,
    saveCodeVerifier(made) {
      verifier = made;
    },
    redirectToAuthorization(made) {
      page = made;
    },
  };
  const fetchFn = withTimeLimit(options.fetch ?? fetch, spec.timeoutMs, options.signal);
  const resourceMetadataUrl = metadataUrl ? new URL(metadataUrl) : undefined;
  await auth(provider, { serverUrl: url, scope, resourceMetadataUrl, fetchFn });

  // The server chose this address, and a browser would hand any other kind to a program.
  if (!isPrivateRoute(page)) throw new Error("Its sign-in page is not at an https:// address.");
  const [was, now] = [earlier.grant?.issuer.authorizationServerUrl, grant.issuer?.authorizationServerUrl];
  if (clientSecret && earlier.grant?.client.client_secret === clientSecret && was !== now) {
    throw new Error(
      `Its "clientSecret" is for ${was}, but it now names ${now}. To allow that, delete ${loginFile(url)}.`,
    );
  }
  if (grant.client?.client_secret) addSecret(grant.client.client_secret);

  const query = await visit(page, callback, options);
  await new StreamableHTTPClientTransport(url, { authProvider: provider, fetch: fetchFn }).finishAuth(query);
  const granted = grant.tokens?.scope ?? page.searchParams.get("scope") ?? undefined;
  return { ...(grant as Grant), scope: granted, receivedAt: Date.now() };
}

/** Has a person open the page, and waits until their browser comes back. */
async function visit(page: URL, callback: Callback, { onUrl, signal }: LoginOptions): Promise<URLSearchParams> {
  const late = AbortSignal.timeout(WAIT_MINUTES * 60_000);
  const returned = callback.next(signal ? AbortSignal.any([signal, late]) : late).catch((error) => {
    throw late.aborted ? new Error(`Nobody signed in within ${WAIT_MINUTES} minutes.`) : error;
  });
  // `onUrl` may last as long as a browser stays open, so only its failure is waited for.
  const shown = Promise.resolve().then(() => onUrl(page.href));
  return Promise.race([returned, shown.then(() => returned)]);
}
