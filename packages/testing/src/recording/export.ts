// Turns a stored run, with all its tries and resumes, into the one pass that a replay makes.
import { type RunEvent, type Store, type StoredRecord, type StoredRun, WorkflowError } from "loopwright";
import { type Contents, type Entry, KIND, type Recording, type Step, VERSION } from "./format.ts";
import { isInRecord, parentOf, questionKey, rootOf, shapeOf } from "./keys.ts";
import { createPool } from "./pool.ts";

/** Failures that the code, given the same results, would meet again. The rest come from outside it. */
const OF_THE_CODE = ["node_failed", "invalid_update", "invalid_edge", "timeout", "write_conflict"];

/** One stored run as JSON that `replay` takes. It holds the run's state, prompts, replies, results and answers. */
export async function exportRun(store: Store, id: string): Promise<Recording> {
  if (typeof store?.load !== "function") throw new WorkflowError("no_store", "exportRun(store, id) needs a store.");
  const run = await store.load(id);
  const opening = run?.events.find((event) => event.type === "run.start");
  if (!run || !opening) {
    const problem = `The store has no run ${JSON.stringify(id)}. store.list() gives the ids that it has.`;
    throw new WorkflowError("run_not_found", problem);
  }

  const pool = createPool();
  const entries = settle(gather(run, pool));
  const ending = endingOf(run);
  const recording: Contents = {
    kind: KIND,
    version: VERSION,
    id: run.id,
    workflow: run.workflow,
    ending,
    error: ending === "failed" ? run.error : undefined,
    start: { state: opening.state, ...(opening.forkedFrom && { node: opening.node, error: opening.error }) },
    entries,
    pool: pool.contents,
  };
  // Exactly what a file of it would hold: no `undefined`, and nothing frozen.
  return JSON.parse(JSON.stringify(recording));
}

function endingOf({ status, error, questions, events }: StoredRun): Contents["ending"] {
  if (status === "done") return status;
  if (status === "failed" && OF_THE_CODE.includes(error?.code ?? "")) return status;
  if (status !== "paused") return "cut";
  // A call that waits for an answer has no result to play.
  const open = new Set(questions.map(({ id }) => id));
  const callWaits = events.some((event) => event.type === "question" && open.has(event.id) && isInRecord(event.scope));
  return callWaits ? "cut" : status;
}

interface Gathered {
  /** Each entry, with how many times its outermost step had been tried by then. */
  readonly tries: Map<Entry, number>;
  /** The outermost steps that a resume began again. */
  readonly resumed: Set<string>;
}

function gather(run: StoredRun, pool: ReturnType<typeof createPool>): Gathered {
  const tries = new Map<Entry, number>();
  const resumed = new Set<string>();
  const tried = new Map<string, number>();
  /** The visit under way in each run or nested run. */
  const visits = new Map<string, { step: Step; time: number }>();
  /** The request that each scope has out. The log keeps a record's input only as these events. */
  const requests = new Map<string, object>();
  const asked = new Map<string, Extract<RunEvent, { type: "question" }>>();

  const add = (entry: Entry) => tries.set(entry, tried.get(rootOf(entry.key)) ?? 1);
  const tryAgain = (scope: string) => tried.set(rootOf(scope), (tried.get(rootOf(scope)) ?? 1) + 1);

  function addCall({ key, name, ...outcome }: Omit<StoredRecord, "seq"> & { cutOff?: "left" | "met" }): void {
    if (key.includes(">")) return;
    const request = requests.get(parentOf(key));
    requests.delete(parentOf(key));
    add({ type: "call", key, name, input: request && pool.addFields(request), ...outcome });
  }

  function addQuestion(id: string, answer?: unknown): void {
    const event = asked.get(id);
    if (!event) return;
    const { name, prompt, data } = event;
    add({ type: "question", key: questionKey(event), name, id, input: pool.addFields({ prompt, data }), answer });
  }

  function startVisit({ scope, node, time }: Extract<RunEvent, { type: "node.start" }>): void {
    const earlier = visits.get(parentOf(scope))?.step;
    const again = earlier?.key === scope;
    if (again) tries.delete(earlier);
    if (again && scope === rootOf(scope)) {
      resumed.add(scope);
      tryAgain(scope);
    }
    const step: Step = { type: "step", key: scope, name: node, ms: 0 };
    visits.set(parentOf(scope), { step, time });
    add(step);
  }

  function hear(event: RunEvent): void {
    const { scope } = event;
    if (event.type === "node.start") startVisit(event);
    else if (event.type === "node.retry") tryAgain(scope);
    else if (event.type === "node.end") {
      const { next, error, ms } = event;
      const changes = event.changes.map(({ op, path, value }) => ({
        op,
        path,
        value: value === undefined ? undefined : pool.add(value),
      }));
      Object.assign(visits.get(parentOf(scope))?.step ?? {}, { changes, next, error, ms: Math.ceil(ms) });
      visits.delete(parentOf(scope));
    } else if (event.type === "run.end" || event.type === "nested.end") {
      const visit = visits.get(scope);
      if (visit) visit.step.ms = Math.max(0, event.time - visit.time);
      if (visit && event.status === "failed") visit.step.error = event.error;
    } else if (event.type === "nested.start" && !event.resumed) {
      add({ type: "nested", key: scope, name: event.workflow, input: pool.addFields(event.state) });
    } else if (event.type === "model.start") {
      const { messages, tools, schema, settings } = event;
      requests.set(scope, { messages, tools, schema, settings });
    } else if (event.type === "tool.start") requests.set(scope, { tool: event.tool, args: event.args });
    else if (event.type === "question") asked.set(event.id, event);
    else if (event.type === "answer") addQuestion(event.id, event.answer);
  }

  const records = run.records.toReversed();
  for (const event of run.events) {
    if (!isInRecord(event.scope)) hear(event);
    while ((records.at(-1)?.seq ?? Infinity) <= event.seq) {
      const { seq: _, ...record } = records.pop() as StoredRecord;
      addCall(record);
    }
  }
  for (const { id } of run.questions) addQuestion(id);
  for (const key of run.unfinished) addCall({ key, name: "", cutOff: tried.has(rootOf(key)) ? "met" : "left" });
  return { tries, resumed };
}

/** Sorts out what a later try at a step replaced. */
function settle({ tries, resumed }: Gathered): Entry[] {
  const lastOfKey = new Map<string, Entry>();
  const lastTryOfShape = new Map<string, number>();
  for (const [entry, tried] of tries) {
    lastOfKey.set(entry.key, entry);
    if (!isCutOff(entry)) lastTryOfShape.set(shapeOf(entry.key), tried);
  }

  return [...tries].flatMap(([entry, tried]) => {
    // A replay does not resume. It takes such a step in one go, with the outcomes that stood at the end.
    if (resumed.has(rootOf(entry.key)) && lastOfKey.get(entry.key) !== entry) return [];
    const threwThenResumed = entry.type === "call" && entry.error && resumed.has(rootOf(entry.key));
    const replaced = tried < (lastTryOfShape.get(shapeOf(entry.key)) ?? 0);
    return replaced || threwThenResumed || isCutOff(entry) ? { ...entry, optional: true } : entry;
  });
}

const isCutOff = (entry: Entry) => entry.type === "call" && entry.cutOff !== undefined;
