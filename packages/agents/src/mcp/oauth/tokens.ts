// Sends a server its access token, and refreshes that. A sign-in needs a person, so it never starts here.
import { messageOf, type Redact, redactor } from "@loopwright/base";
import {
  computeScopeUnion,
  extractWWWAuthenticateParams,
  OAuthError,
  refreshAuthorization,
  SseError,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { withTimeLimit } from "../http.ts";
import { type Grant, loginFile, readLogin, secretsOf, updateLogin } from "./logins.ts";

/** After these, the same refresh token may work on a later try. */
const PASSING_FAULTS = ["server_error", "temporarily_unavailable", "too_many_requests"];
const MOST_SECRETS = 20;

export interface SignedIn {
  readonly fetch: typeof fetch;
  /** Hides the latest tokens that `fetch` has used. */
  readonly redact: Redact;
}

export function signedIn(server: URL, send: typeof fetch, timeoutMs: number): SignedIn {
  const file = loginFile(server);
  let secrets: string[] = [];

  function sendWith(grant: Grant | undefined, url: string | URL | Request, init?: RequestInit): Promise<Response> {
    if (!grant) return send(url, init);
    secrets = [...new Set([...secretsOf(grant), ...secrets])].slice(0, MOST_SECRETS);
    const headers = new Headers(init?.headers);
    headers.set("authorization", `Bearer ${grant.tokens.access_token}`);
    return send(url, { ...init, headers });
  }

  /** A refresh token may work only once. Whoever waited for the lock finds the new tokens, and uses those. */
  async function replace(stale: Grant): Promise<Grant | undefined> {
    const { grant } = await updateLogin(file, async (login) => {
      if (login.grant?.receivedAt !== stale.receivedAt) return login;
      // The call's own signal is not passed on: to stop halfway would lose the new refresh token.
      return { ...login, grant: await refresh(login.grant, withTimeLimit(send, timeoutMs)) };
    });
    return grant;
  }

  async function fetchSignedIn(url: string | URL | Request, init?: RequestInit): Promise<Response> {
    if (new URL(url instanceof Request ? url.url : url).origin !== server.origin) return send(url, init);
    // Read for each request, since another process may have signed in or refreshed.
    const { grant: stored } = await readLogin(file);
    let grant = stored?.tokens.refresh_token && hasExpired(stored) ? await replace(stored) : stored;
    let response = await sendWith(grant, url, init);
    if (response.status === 401 && grant?.tokens.refresh_token) {
      await response.body?.cancel();
      grant = await replace(grant);
      response = await sendWith(grant, url, init);
    }

    const { error, scope, resourceMetadataUrl } = extractWWWAuthenticateParams(response);
    if (response.status !== 401 && !(response.status === 403 && error === "insufficient_scope")) return response;
    await updateLogin(file, (login) => ({
      ...login,
      wanted: {
        scope: computeScopeUnion(stored?.scope, login.wanted?.scope, scope),
        metadataUrl: resourceMetadataUrl?.href,
      },
    }));
    // Of a GET that opens a stream, the client passes on the status but not what was thrown.
    if ((init?.method ?? "GET") === "GET") return response;
    await response.body?.cancel();
    throw new UnauthorizedError();
  }

  return { fetch: fetchSignedIn, redact: (text) => redactor({}, secrets)(text) };
}

/** Whether the client threw this because the server wants a sign-in. */
export function isRefusal(error: unknown): boolean {
  if (error instanceof SseError) return error.code === 401 || error.code === 403;
  return error instanceof UnauthorizedError || (error instanceof Error && isRefusal(error.cause));
}

function hasExpired({ tokens, receivedAt }: Grant): boolean {
  return Date.now() >= receivedAt + (tokens.expires_in ?? Infinity) * 1000;
}

/** Gives nothing if the issuer has ended the sign-in. */
async function refresh(grant: Grant, fetchFn: typeof fetch): Promise<Grant | undefined> {
  const { authorizationServerUrl, authorizationServerMetadata: metadata } = grant.issuer;
  try {
    const tokens = await refreshAuthorization(authorizationServerUrl, {
      metadata,
      clientInformation: grant.client,
      refreshToken: grant.tokens.refresh_token as string,
      resource: grant.resource,
      fetchFn,
    });
    return { ...grant, tokens, receivedAt: Date.now() };
  } catch (error) {
    if (error instanceof OAuthError && !PASSING_FAULTS.includes(error.code)) return undefined;
    throw new Error(`Its token could not be refreshed at ${authorizationServerUrl}: ${messageOf(error)}`);
  }
}
