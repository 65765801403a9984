// An authorization server, and an MCP server that takes only its tokens.
import { createHash, randomUUID } from "node:crypto";
import { getRequestListener } from "@hono/node-server";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { listen } from "../setup.ts";
import { newServer, newWorld } from "./new.mjs";

const serve = (respond) => listen(getRequestListener(respond, { overrideGlobalObjects: false }));
const refuse = (error, status = 400) => Response.json({ error }, { status });

/** It approves every sign-in at once. A refresh token works once, as it does at strict issuers. */
export async function authorizationServer() {
  const [codes, refreshTokens, clients] = [new Map(), new Map(), new Map()];
  const issuer = {
    origin: "",
    /** The scope of each access token that is still valid. */
    valid: new Map(),
    refreshTokens,
    clients,
    issued: [],
    requests: [],
    refreshes: 0,
    expiresIn: 3600,
    isDown: false,
    metadata: {},
  };

  function issue(scope) {
    const [access_token, refresh_token] = [randomUUID(), randomUUID()];
    issuer.valid.set(access_token, scope);
    refreshTokens.set(refresh_token, scope);
    issuer.issued.push(access_token, refresh_token);
    return Response.json({ access_token, refresh_token, token_type: "Bearer", expires_in: issuer.expiresIn });
  }

  const routes = {
    "/.well-known/oauth-authorization-server": () =>
      Response.json({
        issuer: issuer.origin,
        authorization_endpoint: `${issuer.origin}/authorize`,
        token_endpoint: `${issuer.origin}/token`,
        registration_endpoint: `${issuer.origin}/register`,
        response_types_supported: ["code"],
        code_challenge_methods_supported: ["S256"],
        token_endpoint_auth_methods_supported: ["none", "client_secret_post"],
        authorization_response_iss_parameter_supported: true,
        ...issuer.metadata,
      }),
    async "/register"(request) {
      const client = { ...(await request.json()), client_id: randomUUID() };
      clients.set(client.client_id, client);
      return Response.json(client, { status: 201 });
    },
    "/authorize"(request) {
      const asked = Object.fromEntries(new URL(request.url).searchParams);
      const client = clients.get(asked.client_id);
      if (!client || client.redirect_uris?.includes(asked.redirect_uri) === false) return refuse("invalid_client");
      const code = randomUUID();
      codes.set(code, asked);
      const query = new URLSearchParams({ code, state: asked.state, iss: issuer.origin });
      return Response.redirect(`${asked.redirect_uri}?${query}`);
    },
    async "/token"(request) {
      if (issuer.isDown) return new Response("Back soon", { status: 502 });
      const form = Object.fromEntries(new URLSearchParams(await request.text()));
      if (clients.get(form.client_id)?.client_secret !== form.client_secret) return refuse("invalid_client", 401);
      if (form.grant_type === "refresh_token") {
        issuer.refreshes++;
        const scope = refreshTokens.get(form.refresh_token);
        return refreshTokens.delete(form.refresh_token) ? issue(scope) : refuse("invalid_grant");
      }
      const asked = codes.get(form.code);
      const challenge = createHash("sha256").update(form.code_verifier).digest("base64url");
      return codes.delete(form.code) && asked.code_challenge === challenge
        ? issue(asked.scope)
        : refuse("invalid_grant");
    },
  };
  const { url } = await serve((request) => {
    issuer.requests.push(request);
    return routes[new URL(request.url).pathname]?.(request) ?? refuse("not_found", 404);
  });
  issuer.origin = new URL(url).origin;
  return issuer;
}

/** Its tool `save` needs the scope "write". `intercept` may answer in place of the server. */
export async function protectedServer(issuer) {
  const world = newWorld();
  const handler = createMcpHandler(() => newServer(world));
  const server = { url: "", issuer, world, tokens: [], intercept: undefined };
  const { url } = await serve(async (request) => {
    const { origin, pathname } = new URL(request.url);
    if (pathname === "/about")
      return Response.json({ resource: origin, authorization_servers: [server.issuer.origin] });
    const token = request.headers.get("authorization")?.replace("Bearer ", "");
    if (token) server.tokens.push(token);
    const challenge = (status, words) =>
      new Response(null, {
        status,
        headers: { "www-authenticate": `Bearer ${words}, resource_metadata="${origin}/about"` },
      });
    const scope = server.issuer.valid.get(token);
    if (scope === undefined) return challenge(401, 'scope="read"');
    if (request.headers.get("mcp-name") === "save" && !scope.includes("write")) {
      return challenge(403, 'error="insufficient_scope", scope="write"');
    }
    return (await server.intercept?.(request, token)) ?? handler.fetch(request);
  });
  server.url = url;
  return server;
}
