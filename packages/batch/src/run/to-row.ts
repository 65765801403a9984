// What a caller gets for one input: the outcome of its run, with its doubts and any correction that came late.
import { distinct, failureOf, type JsonObject, valueAt } from "@loopwright/base";
import type { Item } from "@loopwright/documents";
import type { RunEvent, StoredRun, Usage } from "@loopwright/engine";
import { firstStateOf, outputOf, resultSchemaOf, resultsOf } from "../flow.ts";
import { readLateCorrections } from "../review/late.ts";
import { findingsIn } from "./evidence.ts";
import type { Labels } from "./identity.ts";
import type { Inputs } from "./inputs.ts";
import type { Outcome, Plan } from "./row-run.ts";
import { DETAILS, type Row } from "./types.ts";

type Fields = Omit<Row, "line">;
type Shared = Pick<Plan, "flow" | "earlier" | "spending">;

/** What a row needs of a run that has just started, which spares reading it from the store. */
export interface Heard {
  readonly events: RunEvent[];
  labels?: Labels;
}

/** An item that could not be read has no outcome. */
export async function rowMaker(plan: Shared, { from, layout }: Pick<Inputs, "from" | "layout"> = {}) {
  const { flow } = plan;
  const schema = resultSchemaOf(flow);
  const correct = await readLateCorrections(plan.earlier);

  return async function toRow(item: Item, outcome: Outcome | undefined, heard: Heard = { events: [] }): Promise<Row> {
    const fields: Fields = outcome
      ? describe(plan, outcome)
      : { status: "failed", ...(item.error && { error: item.error }) };
    const { state, findings: late = [] } = outcome?.run ? correct(outcome.id, outcome.run.state as JsonObject) : {};
    const history = await historyOf(plan, outcome, heard);
    const findings = [...findingsIn(history.events, history.labels?.document), ...late];
    const doubts = distinct(
      findings.flatMap(({ path: [node = ""], doubts }) => doubts.map((doubt) => ({ node, ...doubt }))),
    );
    const { line, input, columns } = withStoredText(item, history);
    const details = { from, layout, schema, input, state, results: state && resultsOf(flow, state), findings };
    return {
      line,
      ...fields,
      ...(fields.state !== undefined && { state }),
      ...(doubts.length > 0 && { doubts }),
      ...(columns && { columns }),
      [DETAILS]: unlisted(details),
    };
  };
}

async function historyOf({ earlier }: Shared, outcome: Outcome | undefined, heard: Heard) {
  if (!outcome || heard.labels) return heard;
  const { events, labels } = outcome.run ?? {};
  return events ? { events, labels } : ((await earlier?.load(outcome.id)) ?? heard);
}

/** A document's text is taken from its run, so that a finished row's file is not read again. */
function withStoredText(item: Item, history: Pick<StoredRun, "events">): Item {
  const text = item.document && valueAt(firstStateOf(history), item.document.path);
  return item.document && typeof text === "string" ? item.document.withText(text) : item;
}

/** A copy whose fields are left out when a row is logged or compared. */
function unlisted<T extends object>(fields: T): T {
  const descriptors = Object.entries(fields).map(([key, value]) => [key, { value }]);
  return Object.defineProperties({}, Object.fromEntries(descriptors)) as T;
}

function describe({ flow, spending: { stopped } }: Shared, { id, run, thrown, stale }: Outcome): Fields {
  function failed(cause: unknown, usage: Usage | undefined): Fields {
    const error = failureOf(cause);
    if (error.code === "invalid_input" && !usage) return { status: "failed", error };
    const isCutShort = stopped?.code === "budget_exceeded" && ["budget_exceeded", "aborted"].includes(error.code);
    const ending = isCutShort
      ? ({ status: "skipped", error: stopped } as const)
      : ({ status: "failed", error } as const);
    return { id, ...ending, usage: usage ?? {}, ...(stale && { stale }) };
  }
  if (thrown) return failed(thrown.error, Object(thrown.error).run?.usage);
  if (!run) return { status: "skipped", ...(stopped && { error: stopped }) };

  const { state, usage, questions = [], wakeAt } = run;
  if (run.status === "paused")
    return { id, status: "paused", questions, usage, ...(wakeAt && { wakeAt }), ...(stale && { stale }) };
  try {
    outputOf(flow, { id, state });
  } catch (gaveUp) {
    return failed(gaveUp, usage);
  }
  return { id, status: "done", state, usage, ...(stale && { stale }) };
}
