// A Node server around a handler, for `loopwright serve`.
import { createHash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { errorResponse, jsonResponse, RequestError } from "../errors.ts";
import type { Handler } from "../handler.ts";

/** How long the last responses may take to reach their clients, once the runs have ended. */
const FLUSH_MS = 1000;

export const isLoopback = (host: string) => /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);

export function hasToken(request: Request, token: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  const [, given = ""] = /^Bearer +(.*)$/i.exec(request.headers.get("authorization") ?? "") ?? [];
  return timingSafeEqual(digest(given), digest(token));
}

/** Any web page can send a request to loopback, directly or through a name that its own DNS points there. */
function isFromThisMachine({ url, headers }: Request): boolean {
  const origin = headers.get("origin") ?? url;
  return [url, origin].every((address) => URL.canParse(address) && isLoopback(new URL(address).hostname));
}

export interface ListenOptions {
  host: string;
  port: number;
  /** Refuse requests from other sites' pages. For a server that does not check who is calling. */
  localOnly: boolean;
}

export async function listen(handle: Handler, { host, port, localOnly }: ListenOptions) {
  let isDraining = false;

  function respond(request: Request): Response | Promise<Response> {
    if (new URL(request.url).pathname === "/health" && ["GET", "HEAD"].includes(request.method)) {
      return isDraining ? jsonResponse({ status: "draining" }, 503) : jsonResponse({ status: "ok" });
    }
    if (localOnly && !isFromThisMachine(request)) {
      const problem = "With no token, this server answers only at localhost, and only to pages served from there.";
      return errorResponse(new RequestError("not_allowed", problem));
    }
    return handle(request);
  }

  // Left to itself, the adapter replaces the process's own Request and Response.
  const server = createServer(getRequestListener(respond, { overrideGlobalObjects: false }));
  await once(server.listen(port, host), "listening").catch((cause) => {
    const why = cause.code === "EADDRINUSE" ? "it is in use" : cause.message;
    throw new Error(`Cannot listen on port ${port} of ${host}: ${why}. Choose another --port or --host.`, { cause });
  });

  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    /** It goes on listening while the runs end, so that a load balancer sees the health route fail. */
    async close(): Promise<void> {
      isDraining = true;
      await handle.close();
      const timer = setTimeout(() => server.closeAllConnections(), FLUSH_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(timer);
    },
  };
}
