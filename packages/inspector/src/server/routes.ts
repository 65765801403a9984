// The page's requests. A run's id can be any text, so it travels in the query or the body and never in the path.

import type { JsonObject } from "@loopwright/base";
import type { Usage } from "@loopwright/engine";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { ServerOptions } from "../options.ts";
import type { ActivityPage, Setup } from "../views.ts";
import type { Actions, Limits, Target } from "./actions.ts";
import { activityOf, endedWaits } from "./activity.ts";
import { changeView } from "./changes.ts";
import { compareRuns, compareSteps } from "./compare.ts";
import { conversationOf, wholeValue } from "./conversation.ts";
import { groundedAnswer } from "./grounded.ts";
import { pageOf } from "./paging.ts";
import { Refusal } from "./refusal.ts";
import { holdReport } from "./report.ts";
import { type Runs, statuses } from "./runs.ts";
import { stateOf } from "./steps.ts";

const LARGEST_BODY_MB = 32;

function whole(name: string, value: unknown): number {
  if (!/^\d{1,15}$/.test(String(value))) throw new Refusal(400, `\`${name}\` must be a whole number.`);
  return Number(value);
}

function text(name: string, value: unknown): string {
  if (typeof value !== "string" || !value) throw new Refusal(400, `\`${name}\` must be text.`);
  return value;
}

function object(name: string, value: unknown): JsonObject {
  if (typeof value !== "object" || !value || Array.isArray(value))
    throw new Refusal(400, `${name} must be a JSON object.`);
  return value as JsonObject;
}

const optional = <T>(read: (name: string, value: unknown) => T, name: string, value: unknown) =>
  value === undefined ? undefined : read(name, value);

const bodyOf = async (c: Context) => object("The request", await c.req.json().catch(() => undefined));
const targetOf = ({ id, seen }: JsonObject): Target => ({ id: text("id", id), seen: optional(text, "seen", seen) });

/** The engine checks the budget's counters. */
const limitsOf = ({ maxSteps, budget }: JsonObject): Limits => ({
  maxSteps: optional(whole, "maxSteps", maxSteps),
  budget: optional(object, "`budget`", budget) as Usage | undefined,
});

const idOf = (c: Context, name = "id") => text(name, c.req.query(name));
const numberOf = (c: Context, name: string) => whole(name, c.req.query(name) ?? 0);

function send(value: unknown, what = "such thing"): Response {
  if (value === undefined) throw new Refusal(404, `The run has no ${what}.`);
  return Response.json(value);
}

export function routes(options: ServerOptions, runs: Runs, actions: Actions): Hono {
  const tooLarge = () => {
    throw new Refusal(413, `The inspector takes at most ${LARGEST_BODY_MB} MB in one request.`);
  };
  return new Hono()
    .use(bodyLimit({ maxSize: LARGEST_BODY_MB * 2 ** 20, onError: tooLarge }))
    .route("/", storeRoutes(options, runs))
    .route("/", runRoutes(runs))
    .route("/", actionRoutes(actions));
}

function storeRoutes({ store, workflow, agent, report: given }: ServerOptions, runs: Runs): Hono {
  const report = holdReport(given, runs);
  return new Hono()
    .get("/setup", async () => {
      const own = workflow && {
        name: workflow.graph.name,
        isAgent: !!agent,
        description: workflow.description,
        schema: workflow.stateSchema,
        inputKeys: workflow.input,
      };
      return send({ workflows: await store.backend.workflows(), own, hasReport: report.exists() } satisfies Setup);
    })
    .get("/runs", async (c) => {
      const [prefix, search, workflow] = ["prefix", "search", "workflow"].map((name) => c.req.query(name) || undefined);
      const status = statuses.find((known) => known === c.req.query("status"));
      if (c.req.query("status") && !status) throw new Refusal(400, `\`status\` must be one of ${statuses.join(", ")}.`);
      return send(await runs.list({ status, prefix, search, workflow, offset: numberOf(c, "offset") }));
    })
    .get("/report", async (c) => {
      const choice = { index: numberOf(c, "index"), field: c.req.query("field"), offset: numberOf(c, "offset") };
      return send((await report.view(choice)) ?? null);
    })
    .post("/report", async (c) => {
      report.open(String((await bodyOf(c)).text));
      return send({});
    });
}

function runRoutes(runs: Runs): Hono {
  const stepOf = (c: Context) => runs.step(idOf(c), whole("row", c.req.query("row")));
  const latest = async (id: string) => runs.load(await runs.summary(id));
  const agentOf = async (c: Context) => (await runs.asLastRead(idOf(c))).timeline.agents[numberOf(c, "agent")];

  return new Hono()
    .get("/problem", async (c) => send({ problem: await runs.problem(idOf(c)) }))
    .get("/run", async (c) => {
      const view = await runs.view(idOf(c), c.req.query("known"), c.req.query("since"));
      return view ? send(view) : c.body(null, 204);
    })
    .get("/activity", async (c) => {
      const step = await stepOf(c);
      const { records } = (await runs.asLastRead(idOf(c))).run;
      const items = [...activityOf(step.events), ...endedWaits(step, records)].sort((a, b) => a.seq - b.seq);
      return send({ ...pageOf(items, numberOf(c, "offset")), failure: step.failure } satisfies ActivityPage);
    })
    .get("/state", async (c) => send(stateOf(await stepOf(c))))
    .get("/changes", async (c) => {
      const { start, end } = await stepOf(c);
      const { items, ...page } = pageOf(end?.changes ?? [], numberOf(c, "offset"));
      // What is appended replaces nothing, so the state before it, which is costly to read, is not needed.
      const before = (items.some(({ op }) => op !== "append") && start?.state) || {};
      return send({ ...page, items: items.map((change) => changeView(change, before)) });
    })
    .get("/grounded", async (c) => send(groundedAnswer((await stepOf(c)).events, numberOf(c, "index")), "such answer"))
    .get("/conversation", async (c) => {
      const agent = await agentOf(c);
      const from = optional(whole, "from", c.req.query("from"));
      return send(agent && conversationOf(agent, c.req.query("search") ?? "", from), "such conversation");
    })
    .get("/conversation/value", async (c) => {
      const agent = await agentOf(c);
      return send(agent && wholeValue(agent, numberOf(c, "entry"), idOf(c, "part"), numberOf(c, "call")), "such value");
    })
    .get("/compare", async (c) => {
      const offsets = { lines: numberOf(c, "lines"), state: numberOf(c, "state") };
      return send(compareRuns(await latest(idOf(c)), await latest(idOf(c, "with")), offsets));
    })
    .get("/compare/steps", async (c) => {
      const side = (id: string, row: string) =>
        c.req.query(row) ? runs.step(idOf(c, id), numberOf(c, row)) : undefined;
      const [left, right] = [await side("id", "left"), await side("with", "right")];
      if (!left && !right) throw new Refusal(400, "Give the row of a step as `left`, `right` or both.");
      return send(compareSteps([left, right], { calls: numberOf(c, "calls"), state: numberOf(c, "state") }));
    });
}

/** Each action answers with the id of the run that it started or acted on. */
function actionRoutes(actions: Actions): Hono {
  const byName: Record<string, (body: JsonObject) => Promise<string | undefined>> = {
    start: (body) => actions.start(object("The input", body.input), limitsOf(body)),
    chat: (body) => actions.chat(text("message", body.message), body.id === undefined ? undefined : targetOf(body)),
    resume: (body) => actions.resume(targetOf(body), optional(object, "`answers`", body.answers), limitsOf(body)),
    fork: ({ id, after, state }) =>
      actions.fork(text("id", id), whole("after", after), optional(object, "The state", state)),
    signal: (body) => actions.signal(targetOf(body), text("name", body.name), body.body ?? null),
    cancel: (body) => actions.cancel(targetOf(body)),
  };
  const app = new Hono();
  for (const [name, act] of Object.entries(byName))
    app.post(`/${name}`, async (c) => send({ id: await act(await bodyOf(c)) }));
  return app;
}
