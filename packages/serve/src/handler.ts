// One function from a Request to a Response, for an agent or a workflow.

import { checkRules, is, isLabel, quote, required, rule } from "@loopwright/base";
import { type Awaitable, requireStorable, workflowOf } from "@loopwright/engine";
import { Hono } from "hono";
import { addChatRoutes, type ChatOptions } from "./chat/routes.ts";
import { errorResponse, RequestError } from "./errors.ts";
import type { App, Caller } from "./http/app.ts";
import { MAX_BODY_BYTES, readJson } from "./http/body.ts";
import { createJobs } from "./jobs.ts";
import { isAgent, SERVE_RULES, type Served } from "./options.ts";
import { addRunRoutes } from "./runs/routes.ts";

export interface HandlerOptions extends ChatOptions {
  /** Says who is calling. Anything but a non-empty string is a 401. */
  user: (request: Request) => Awaitable<string | null | undefined>;
  /** The path that the routes are under, such as "/api/chat". The default is the root. */
  basePath?: string | undefined;
  /** The default is 4 MiB. */
  maxBodyBytes?: number | undefined;
}

export interface Handler {
  (request: Request): Promise<Response>;
  /** Refuses new work, waits up to `graceMs` for the runs that it holds, and puts the rest in the queue for a worker. */
  close(): Promise<void>;
}

const RULES = {
  ...SERVE_RULES,
  user: required(rule("a function that gives the id of the request's user, or undefined", is.function.test)),
  basePath: rule(
    'a path such as "/api/chat"',
    (value) => typeof value === "string" && /^(\/[\w.~@-]+)*\/?$/.test(value),
  ),
  maxBodyBytes: is.positiveInteger,
  aiSdk: rule("6 or 7", (version) => version === 6 || version === 7),
};

/**
 * Serves an agent as a chat for the AI SDK's `useChat`, or a workflow as an HTTP API.
 *
 * @example
 * ```ts
 * import { memoryStore } from "loopwright";
 * import { agent } from "loopwright/nodes";
 * import { handler } from "loopwright/serve";
 *
 * export const POST = handler(agent({ name: "support" }), { store: memoryStore(), user: () => "ada" });
 * ```
 */
export function handler(served: Served, options: HandlerOptions): Handler {
  if (!workflowOf(served)) throw new TypeError("handler() takes a workflow or an agent, then its options.");
  checkRules("handler()", options, RULES);
  requireStorable(served);
  const { maxBodyBytes = MAX_BODY_BYTES } = options;
  const basePath = options.basePath?.replace(/\/$/, "") ?? "";
  const jobs = createJobs(options);

  const app: App = new Hono<{ Bindings: Caller }>({ strict: false }).basePath(basePath);
  if (isAgent(served)) addChatRoutes(app, served, options, jobs);
  else addRunRoutes(app, served, { ...options, basePath }, jobs);
  const routes = app.routes.map(({ method, path }) => `${method} ${path}`).join(", ");
  app.notFound(({ req }) => {
    throw new RequestError(
      "not_found",
      `There is no route ${req.method} ${quote(req.path)}. The routes are ${routes}.`,
    );
  });
  app.onError((error) => {
    throw error;
  });

  async function handle(request: Request): Promise<Response> {
    try {
      const user = await options.user(request);
      if (!isLabel(user)) throw new RequestError("no_user", "The request has no signed-in user.");
      return await app.fetch(request, { user, json: () => readJson(request, maxBodyBytes) });
    } catch (error) {
      jobs.report(error);
      return errorResponse(error);
    }
  }
  return Object.assign(handle, { close: jobs.close });
}
