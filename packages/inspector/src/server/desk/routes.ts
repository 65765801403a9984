// The requests of the reviewer's desk.
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { invalid, is, required, rule } from "@loopwright/base";
import { checkListPath, resultSchemaOf, reviewedNodesOf, writeResults } from "@loopwright/batch";
import type { Store, Workflow } from "@loopwright/engine";
import { reviewedPlaces, standingOf } from "@loopwright/nodes";
import { type Context, Hono } from "hono";
import type { DealRequest, NodeStanding, Overview } from "../../desk-views.ts";
import type { ServerOptions } from "../../options.ts";
import { bodyOf } from "../routes.ts";
import { type AnswerRequest, createAnswers } from "./answers.ts";
import { deal } from "./deal.ts";
import { askedIn, itemOf, sourceOf } from "./item.ts";
import { partsOf, trackQuestions } from "./open.ts";
import { openPages } from "./pages.ts";
import { trackReviewers } from "./reviewers.ts";

const KEYS = required(rule("a list of keys", (value) => Array.isArray(value) && value.every(is.text.test)));
const DEAL_RULES = {
  reviewer: required(is.label),
  ...{ hand: KEYS, answered: KEYS, skipped: KEYS },
  wanted: required(rule("from 0 to 10", (value) => is.count.test(value) && Number(value) <= 10)),
  isLeaving: is.flag,
};
const ANSWER_RULES = { key: required(is.text), answer: required(is.anything), replaces: is.flag };

/** A download, or closing, waits this long for the runs that have just been answered. */
const WAIT_FOR_RUNS_MS = 10_000;

interface Desk {
  routes: Hono;
  /** Waits for the answers that pages still hold. The server must be listening. */
  drain(): Promise<unknown>;
  close(): Promise<unknown>;
}

export function createDesk(options: ServerOptions): Desk {
  const { store, workflow, desk: { files, ...sheet } = {} } = options;
  if (!workflow) {
    const refuse = () => Promise.reject(invalid("The desk needs a workflow. Start it with: loopwright review flow.ts"));
    return { routes: new Hono().all("*", refuse), drain: async () => {}, close: async () => {} };
  }
  if (sheet.rows !== undefined) checkListPath(sheet.rows, resultSchemaOf({ workflow, isAgent: !!options.agent }));
  const closing = new AbortController();
  const open = trackQuestions(store, workflow.name);
  const answers = createAnswers(options, workflow, open);
  const reviewers = trackReviewers(store);
  const pages = openPages(files, closing.signal);

  async function find(key = "") {
    const { runId } = partsOf(key);
    const run = runId ? await open.read(runId) : undefined;
    const asked = run && askedIn(run, key);
    return asked && ([run, asked] as const);
  }
  const item = (key?: string) => find(key).then((found) => found && itemOf(...found));
  const source = (c: Context) => find(c.req.query("key")).then((found) => (found ? sourceOf(...found) : {}));

  const waitForRuns = () => Promise.race([answers.settled(), sleep(WAIT_FOR_RUNS_MS, undefined, { ref: false })]);

  const routes = new Hono()
    .post("/deal", async (c) => {
      const request = await bodyOf<DealRequest>(c, DEAL_RULES);
      reviewers.noteDeal(request);
      return Response.json(await deal(store, open, item, request));
    })
    .post("/answer", async (c) => {
      const request = await bodyOf<AnswerRequest>(c, ANSWER_RULES);
      const outcome = await answers.send(request);
      if (outcome) reviewers.noteAnswer(request.key);
      return Response.json(outcome ?? null);
    })
    .get("/item", async (c) => Response.json((await item(c.req.query("key"))) ?? null))
    .get("/pages", async (c) => Response.json(await pages.list(await source(c))))
    .get("/picture", async (c) => {
      const png = await pages.picture(await source(c), Number(c.req.query("page")));
      return new Response(Uint8Array.from(png), { headers: { "content-type": "image/png" } });
    })
    .get("/overview", async () => {
      const standings = await standingsOf(workflow, store);
      return Response.json({ workflow: workflow.name, standings, failed: answers.failed() } satisfies Overview);
    })
    .get("/results", async () => {
      await waitForRuns();
      const folder = await mkdtemp(join(tmpdir(), "loopwright-"));
      try {
        await writeResults(join(folder, "results.xlsx"), options.agent ?? workflow, { store, ...sheet });
        return new Response(await readFile(join(folder, "results.xlsx")));
      } finally {
        await rm(folder, { recursive: true });
      }
    });

  async function drain() {
    await reviewers.waitForAnswers();
    await waitForRuns();
  }

  function close() {
    closing.abort();
    return Promise.all([answers.close(), open.close(), reviewers.releaseItems().catch(() => {})]);
  }
  return { routes, drain, close };
}

async function standingsOf(workflow: Workflow, store: Store): Promise<NodeStanding[]> {
  const names = new Set([workflow.name, ...reviewedNodesOf(workflow).map((node) => node.workflow)]);
  const standings: NodeStanding[] = [];
  for (const place of (await reviewedPlaces(store)).filter((each) => names.has(each.workflow))) {
    const { accuracy, share, needed, spotChecks } = await standingOf(store, place);
    if (accuracy !== undefined) standings.push({ node: place.node, share, needed, spotChecks });
  }
  return standings;
}
