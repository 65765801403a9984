// The page's requests. A run's id can be any text, so it travels in the query or the body and never in the path.
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import type { JsonObject } from "loopwright";
import { activityOf } from "./activity.ts";
import { changeView } from "./changes.ts";
import { type readerOf, statuses } from "./reader.ts";
import type { runnerOf } from "./runner.ts";
import type { Step } from "./timeline.ts";
import type { Page } from "./views.ts";

const ITEMS_A_PAGE = 20;
const LARGEST_BODY_MB = 32;

const refuse = (message: string) => new HTTPException(400, { message });

function whole(name: string, value: unknown): number {
  if (!/^\d{1,15}$/.test(String(value))) throw refuse(`\`${name}\` must be a whole number.`);
  return Number(value);
}

function text(name: string, value: unknown): string {
  if (typeof value !== "string" || !value) throw refuse(`\`${name}\` must be text.`);
  return value;
}

function object(name: string, value: unknown): JsonObject {
  if (typeof value !== "object" || !value || Array.isArray(value)) throw refuse(`${name} must be a JSON object.`);
  return value as JsonObject;
}

const bodyOf = async (c: Context) => object("The request", await c.req.json().catch(() => undefined));
const offsetOf = (c: Context) => whole("offset", c.req.query("offset") ?? 0);

function pageOf<T>(c: Context, all: readonly T[]): Page<T> {
  return { items: all.slice(offsetOf(c), offsetOf(c) + ITEMS_A_PAGE), total: all.length, size: ITEMS_A_PAGE };
}

/** After the step, or before it while it is unfinished. A branch or an item sees the state that its step began with. */
function stateOf(step: Step): JsonObject {
  return (step.end ?? step.start)?.state ?? step.parent?.start?.state ?? (step.parent ? stateOf(step.parent) : {});
}

export function api(reader: ReturnType<typeof readerOf>, runner: ReturnType<typeof runnerOf>): Hono {
  const idOf = (c: Context) => text("id", c.req.query("id"));
  const stepOf = (c: Context) => reader.step(idOf(c), whole("row", c.req.query("row")));
  const send = (value: unknown) => Response.json(value);
  const tooLarge = () => {
    throw new HTTPException(413, { message: `The inspector takes at most ${LARGEST_BODY_MB} MB in one request.` });
  };

  return new Hono()
    .use(bodyLimit({ maxSize: LARGEST_BODY_MB * 2 ** 20, onError: tooLarge }))
    .get("/runs", async (c) => {
      const status = statuses.find((known) => known === c.req.query("status"));
      if (c.req.query("status") && !status) throw refuse(`\`status\` must be one of ${statuses.join(", ")}.`);
      return send(await reader.list({ status, prefix: c.req.query("prefix") || undefined, offset: offsetOf(c) }));
    })
    .get("/problem", async (c) => send({ problem: await reader.problem(idOf(c)) }))
    .get("/run", async (c) => {
      const view = await reader.view(idOf(c), c.req.query("known"));
      return view ? send(view) : c.body(null, 204);
    })
    .get("/activity", async (c) => send(pageOf(c, activityOf((await stepOf(c)).events))))
    .get("/state", async (c) => send(stateOf(await stepOf(c))))
    .get("/changes", async (c) => {
      const { start, end } = await stepOf(c);
      const { items, ...page } = pageOf(c, end?.changes ?? []);
      const before = (items.length && start?.state) || {};
      return send({ ...page, items: items.map((change) => changeView(change, before)) });
    })
    .post("/resume", async (c) => {
      const { id, answers, maxSteps } = await bodyOf(c);
      const resumption = {
        id: text("id", id),
        answers: answers === undefined ? undefined : object("`answers`", answers),
        maxSteps: maxSteps === undefined ? undefined : whole("maxSteps", maxSteps),
      };
      return send({ id: await runner.resume(resumption) });
    })
    .post("/fork", async (c) => {
      const { id, after, state } = await bodyOf(c);
      const edited = state === undefined ? undefined : object("The state", state);
      return send({ id: await runner.fork(text("id", id), whole("after", after), edited) });
    });
}
