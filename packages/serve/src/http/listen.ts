// Listens on a port, for `loopwright serve` and the inspector.
import { createHash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Awaitable } from "@loopwright/engine";
import { errorResponse, jsonResponse, RequestError } from "../errors.ts";
import type { Handler } from "../handler.ts";

/** How long the last responses may take to reach their clients, once the runs have ended. */
const FLUSH_MS = 1000;

export const isLoopback = (host: string) => /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);

/** Takes the same time wherever the two differ. */
export function isToken(given: string | undefined, token: string): boolean {
  const digest = (text = "") => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(token));
}

/** Any web page can send a request to loopback, directly or through a name that its own DNS points there. */
function isFromThisMachine({ url, headers }: Request): boolean {
  const origin = headers.get("origin") ?? url;
  return [url, origin].every((address) => URL.canParse(address) && isLoopback(new URL(address).hostname));
}

interface Address {
  host: string;
  /** 0 is any free port. */
  port: number;
}

export async function listen(respond: (request: Request) => Awaitable<Response>, { host, port }: Address) {
  // Left to itself, the adapter replaces the process's own Request and Response.
  const server = createServer(getRequestListener(respond, { overrideGlobalObjects: false }));
  await once(server.listen(port, host), "listening").catch((cause) => {
    const why = cause.code === "EADDRINUSE" ? "it is in use" : cause.message;
    throw new Error(`Cannot listen on port ${port} of ${host}: ${why}. Choose another port.`, { cause });
  });
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    /** Responses that are under way get `flushMs` to end. */
    async close(flushMs = 0): Promise<void> {
      const timer = setTimeout(() => server.closeAllConnections(), flushMs);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(timer);
    },
  };
}

/** Serves a handler, with a health route. `localOnly` refuses other sites' pages, for a server that has no users. */
export async function serveHandler(handle: Handler, { localOnly, ...address }: Address & { localOnly: boolean }) {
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

  const { url, close } = await listen(respond, address);
  return {
    url,
    /** It goes on listening while the runs end, so that a load balancer sees the health route fail. */
    async close(): Promise<void> {
      isDraining = true;
      await handle.close();
      await close(FLUSH_MS);
    },
  };
}
