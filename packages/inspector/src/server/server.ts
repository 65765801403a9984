import { randomBytes } from "node:crypto";
import { failureOf, WorkflowError } from "@loopwright/base";
import { isToken, listen } from "@loopwright/serve";
import { Hono } from "hono";
import { assets, contentPolicy } from "../assets.ts";
import type { Inspector, ServerOptions } from "../options.ts";
import { createActions } from "./actions.ts";
import { createDesk } from "./desk/routes.ts";
import { routes } from "./routes.ts";
import { openRuns } from "./runs.ts";

/** Any port is allowed, so that a tunnel such as `ssh -L` works. Other host names are not, which stops DNS rebinding. */
const loopback = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

const STATUS: Record<string, 400 | 404> = { invalid_input: 400, run_not_found: 404 };

function reasonToRefuse(request: Request, token: string): string | undefined {
  const host = request.headers.get("host") ?? "";
  const origin = request.headers.get("origin");
  if (!loopback.test(host)) return "The inspector answers only at 127.0.0.1 or localhost.";
  if (origin !== null && origin !== `http://${host}`) return "The inspector answers only its own page.";
  if (isToken(new URL(request.url).pathname.split("/")[1], token)) return undefined;
  return "This address lacks the inspector's token, which is new at each start. Open the address that it printed.";
}

export async function serve(options: ServerOptions): Promise<Inspector> {
  // The token is the first part of every path. A cookie would also go to every other server on this host.
  const token = randomBytes(16).toString("hex");
  const runs = openRuns(options);
  const actions = createActions(options, runs);
  const desk = createDesk(options);
  const app = new Hono({ getPath: (request) => new URL(request.url).pathname.slice(token.length + 1) })
    .use(async (c, next) => {
      await next();
      c.header("content-security-policy", contentPolicy);
      c.header("referrer-policy", "no-referrer");
      c.header("x-content-type-options", "nosniff");
      c.header("cache-control", "no-store");
    })
    .route("/api", routes(options, runs, actions))
    .route("/api/desk", desk.routes)
    .route("/", assets())
    .onError((error, c) => {
      const { code, message } = failureOf(error);
      const status = STATUS[code] ?? (error instanceof WorkflowError ? 409 : 500);
      const { issues } = error as WorkflowError;
      // The page asks for JSON, so that it can show each issue beside its field.
      return c.req.header("accept") === "application/json"
        ? c.json({ message, issues }, status)
        : c.text(message, status);
    });

  const answer = (request: Request) => {
    const reason = reasonToRefuse(request, token);
    if (reason) return new Response(reason, { status: 403 });
    if (new URL(request.url).pathname === `/${token}`) return Response.redirect(new URL(`/${token}/`, request.url));
    return app.fetch(request);
  };
  const server = await listen(answer, { host: "127.0.0.1", port: options.port ?? 0 });
  return {
    url: `${server.url}/${token}/`,
    async close() {
      await desk.drain();
      await Promise.all([server.close(), actions.close(), desk.close()]);
    },
  };
}
