// The page's requests. A run's id can be any text, so it travels in the query or the body and never in the path.

import { hasFacts, memories } from "@loopwright/agents";
import { checkRules, invalid, is, type Rule, required, rule, WorkflowError } from "@loopwright/base";
import type { RunStatus } from "@loopwright/engine";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { ServerOptions } from "../options.ts";
import type { ActivityPage, Setup } from "../views.ts";
import { ACTION_RULES, type ActionRequest, type Actions } from "./actions.ts";
import { activityOf, endedWaits } from "./activity.ts";
import { changeView } from "./changes.ts";
import { compareRuns, compareSteps } from "./compare.ts";
import { conversationOf, wholeValue } from "./conversation.ts";
import { groundedAnswer } from "./grounded.ts";
import { pageOf } from "./paging.ts";
import { holdReport } from "./report.ts";
import type { Runs } from "./runs.ts";
import { stateOf } from "./steps.ts";

const LARGEST_BODY_MB = 32;
const FILTER = ["status", "prefix", "search", "workflow"];

const TEXTS = rule("a list of texts", (value) => Array.isArray(value) && value.length > 0 && value.every(is.text.test));

const idOf = (c: Context, name = "id") => c.req.query(name) ?? "";

function numberOf(c: Context, name: string): number {
  const text = c.req.query(name) ?? "0";
  if (!/^\d{1,15}$/.test(text)) throw invalid(`"${name}" must be a whole number.`);
  return Number(text);
}

export async function bodyOf<T>(c: Context, rules: Record<string, Rule>): Promise<T> {
  const body = await c.req.json().catch(() => null);
  checkRules("the request", body, rules);
  return body;
}

function send(value: unknown, what = "such thing"): Response {
  if (value === undefined) throw new WorkflowError("run_not_found", `The run has no ${what}.`);
  return Response.json(value);
}

export function routes(options: ServerOptions, runs: Runs, actions: Actions): Hono {
  const tooLarge = () => {
    throw invalid(`The inspector takes at most ${LARGEST_BODY_MB} MB in one request.`);
  };
  const app = new Hono().use(bodyLimit({ maxSize: LARGEST_BODY_MB * 2 ** 20, onError: tooLarge }));
  for (const [name, act] of Object.entries(actions.byName)) {
    app.post(`/${name}`, async (c) => {
      const request = await bodyOf<ActionRequest>(c, ACTION_RULES);
      return send({ id: (await act(request)) ?? request.id });
    });
  }
  return app.route("/", storeRoutes(options, runs)).route("/", runRoutes(runs));
}

function storeRoutes({ store, workflow, agent, report: given }: ServerOptions, runs: Runs): Hono {
  const report = holdReport(given, runs);
  return new Hono()
    .get("/setup", async () => {
      const own = workflow && {
        name: workflow.name,
        isAgent: !!agent,
        description: workflow.description,
        schema: workflow.stateSchema,
        inputKeys: workflow.input,
      };
      const [workflows, hasMemories] = [await store.backend.workflows(), await hasFacts(store)];
      return send({ workflows, own, hasReport: report.exists(), hasMemories } satisfies Setup);
    })
    .get("/memories", async (c) => {
      const user = c.req.query("user");
      return send(pageOf(await memories(store).list(user ? { user } : undefined), numberOf(c, "offset")));
    })
    .post("/memories/forget", async (c) =>
      send(await memories(store).forget(await bodyOf(c, { user: is.label, id: is.label }))),
    )
    .get("/runs", async (c) => {
      const [status, prefix, search, workflow] = FILTER.map((name) => c.req.query(name) || undefined);
      const offset = numberOf(c, "offset");
      return send(await runs.list({ status: status as RunStatus, prefix, search, workflow, offset }));
    })
    .get("/report", async (c) => {
      const index = c.req.query("index") ? numberOf(c, "index") : undefined;
      const choice = { index, list: c.req.query("list"), field: c.req.query("field"), offset: numberOf(c, "offset") };
      return send((await report.view(choice)) ?? null);
    })
    .post("/report", async (c) => {
      report.open((await bodyOf<{ texts: string[] }>(c, { texts: required(TEXTS) })).texts);
      return send({});
    });
}

function runRoutes(runs: Runs): Hono {
  const stepOf = (c: Context) => runs.step(idOf(c), numberOf(c, "row"));
  const agentOf = async (c: Context) => (await runs.load(idOf(c))).timeline.agents[numberOf(c, "agent")];

  return new Hono()
    .get("/marks", async (c) => send(await runs.marks(idOf(c))))
    .get("/run", async (c) => {
      const view = await runs.view(idOf(c), c.req.query("known"), c.req.query("since"));
      return view ? send(view) : c.body(null, 204);
    })
    .get("/activity", async (c) => {
      const step = await stepOf(c);
      const { records } = (await runs.load(idOf(c))).run;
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
      const from = c.req.query("from") ? numberOf(c, "from") : undefined;
      return send(agent && conversationOf(agent, c.req.query("search") ?? "", from), "such conversation");
    })
    .get("/conversation/value", async (c) => {
      const agent = await agentOf(c);
      return send(agent && wholeValue(agent, numberOf(c, "entry"), idOf(c, "part"), numberOf(c, "call")), "such value");
    })
    .get("/compare", async (c) => {
      const offsets = { lines: numberOf(c, "lines"), state: numberOf(c, "state") };
      return send(compareRuns(await runs.load(idOf(c)), await runs.load(idOf(c, "with")), offsets));
    })
    .get("/compare/steps", async (c) => {
      const side = (id: string, row: string) =>
        c.req.query(row) ? runs.step(idOf(c, id), numberOf(c, row)) : undefined;
      const [left, right] = [await side("id", "left"), await side("with", "right")];
      if (!left && !right) throw invalid("Give the row of a step as `left`, `right` or both.");
      return send(compareSteps([left, right], { calls: numberOf(c, "calls"), state: numberOf(c, "state") }));
    });
}
