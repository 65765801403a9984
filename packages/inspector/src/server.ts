import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { WorkflowError } from "loopwright";
import { api } from "./api.ts";
import { assets, contentPolicy } from "./assets.ts";
import type { InspectOptions, Inspector } from "./options.ts";
import { readerOf } from "./reader.ts";
import { runnerOf } from "./runner.ts";

/** Any port passes, so that a tunnel such as `ssh -L` works. A name that DNS could point here does not. */
const loopback = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

function refusal(request: Request, token: string): string | undefined {
  const host = request.headers.get("host") ?? "";
  const origin = request.headers.get("origin");
  if (!loopback.test(host)) return "The inspector answers only at 127.0.0.1 or localhost.";
  if (origin !== null && origin !== `http://${host}`) return "The inspector answers only its own page.";
  const given = Buffer.from(new URL(request.url).pathname.split("/")[1] ?? "");
  if (given.length === token.length && timingSafeEqual(given, Buffer.from(token))) return undefined;
  return "This address lacks the inspector's token, which is new at each start. Open the address that it printed.";
}

export async function serve(options: InspectOptions): Promise<Inspector> {
  // The token is the first part of every path. A cookie would also go to every other server on this host.
  const token = randomBytes(16).toString("hex");
  const runner = runnerOf(options);
  const app = new Hono({ getPath: (request) => new URL(request.url).pathname.slice(token.length + 1) })
    .use(async (c, next) => {
      await next();
      c.header("content-security-policy", contentPolicy);
      c.header("referrer-policy", "no-referrer");
      c.header("x-content-type-options", "nosniff");
      c.header("cache-control", "no-store");
    })
    .route("/api", api(readerOf(options.store, options.workflow), runner))
    .route("/", assets())
    .onError((error, c) => {
      const status = error instanceof HTTPException ? error.status : error instanceof WorkflowError ? 409 : 500;
      return c.text(error.message, status);
    });

  const answer = (request: Request) => {
    const reason = refusal(request, token);
    if (reason) return new Response(reason, { status: 403 });
    if (new URL(request.url).pathname === `/${token}`) return Response.redirect(new URL(`/${token}/`, request.url));
    return app.fetch(request);
  };
  // Left to itself, the adapter replaces the process's own Request and Response.
  const server = createServer(getRequestListener(answer, { overrideGlobalObjects: false }));
  await once(server.listen(options.port ?? 0, "127.0.0.1"), "listening").catch((cause) => {
    const why = cause.code === "EADDRINUSE" ? "it is in use" : cause.message;
    throw new Error(`The inspector cannot listen on port ${options.port}: ${why}. Choose another port, or none.`, {
      cause,
    });
  });

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await Promise.all([closed, runner.close()]);
    },
  };
}
