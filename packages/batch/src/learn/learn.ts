// `learn`: takes labelled cases in as checked answers, and says where each reviewed node stands.
import { checkRules, type Failure, failureOf, invalid, is, required } from "@loopwright/base";
import { addUsage, type Runnable, requireStorable, type Store, type Usage } from "@loopwright/engine";
import { checkedAnswers, type Place, readNotes, reviewedPlaces, type Standing, standingOf } from "@loopwright/nodes";
import { readCases } from "../eval/cases.ts";
import type { EvaluateOptions } from "../eval/types.ts";
import { type Flow, toFlow } from "../flow.ts";
import { BATCH_RULES } from "../options.ts";
import { inOrder } from "../run/in-order.ts";
import { checkIterable } from "../run/inputs.ts";
import { trackSpending } from "../run/spending.ts";
import { type Lesson, lessonsFromCases, lessonsFromChecked } from "./lessons.ts";
import { isAt, type ReviewedNode, reviewedNodesOf } from "./reviewed-nodes.ts";
import { tryOut } from "./trial.ts";

export interface LearnOptions extends Omit<EvaluateOptions, "cases" | "score"> {
  store: Store;
  /** As for `evaluate`, but a case must give a node's whole answer. */
  cases?: EvaluateOptions["cases"] | undefined;
  /** Tries the checked answers again that are no evidence since the node's prompt, schema or model changed. */
  retry?: boolean | undefined;
}

export interface Learnt {
  /** `untried` counts the checked answers that are no evidence for the node as it last ran. */
  readonly nodes: readonly (Place & Standing & { readonly untried: number })[];
  /** How many cases and checked answers were tried and kept. */
  readonly count: number;
  /** Those that were not, each with a name such as "case 7". */
  readonly failed: readonly { readonly name: string; readonly error: Failure }[];
  readonly usage: Usage;
  /** Why the rest were skipped, if any were. */
  readonly stopped?: Failure;
}

const RULES = { ...BATCH_RULES, store: required(is.store), cases: is.anything, retry: is.flag };

/**
 * Has a workflow's reviewed nodes answer each case, and keeps the right answers as examples and as evidence.
 * With no cases, it only says where each node stands.
 *
 * @example
 * ```ts
 * import type { Store, Workflow } from "loopwright";
 * import { learn, readTable } from "loopwright/batch";
 *
 * async function teach(flow: Workflow, store: Store) {
 *   const { nodes } = await learn(flow, { cases: readTable("cases.csv"), store });
 *   for (const { node, checked, share } of nodes) console.log(node, checked, share);
 * }
 * ```
 */
export async function learn(given: Runnable, options: LearnOptions): Promise<Learnt> {
  checkRules("learn()", options, RULES);
  const flow = toFlow("learn()", given);
  requireStorable(flow.workflow);
  const { store } = options;
  const nodes = reviewedNodesOf(flow.workflow);
  if (options.cases !== undefined) checkIterable('"cases"', options.cases);
  const { cases = [], warnings = [] } = options.cases ? await readCases(flow, options.cases, true) : {};
  const session = startSession(options, warnings);

  for (const { line, error } of cases) if (error) session.failed.push({ name: `case ${line}`, error });
  const readable = cases.filter(({ error }) => !error);
  await session.teach(lessonsFromCases(flow, nodes, readable, store));
  for (const node of options.retry ? nodes : []) {
    // Only an answer shows which version the node is today, so one goes first.
    const first = (await checkedAnswers(store, node).list()).filter(({ state }) => state !== undefined).slice(-1);
    await session.teach(lessonsFromChecked(node, first, store));
    const rest = (await untriedAt(node, store)).filter(({ id, state }) => state !== undefined && id !== first[0]?.id);
    await session.teach(lessonsFromChecked(node, rest, store));
  }

  const standings = (await placesOf(flow, nodes, store)).map(async (place) => ({
    ...place,
    ...(await standingOf(store, place)),
    untried: (await untriedAt(place, store)).length,
  }));
  return { nodes: await Promise.all(standings), ...session.result() };
}

/** A recipe that is called from a function of the user's own is found only by what it has stored. */
export async function placesOf({ workflow }: Flow, nodes: readonly ReviewedNode[], store: Store): Promise<Place[]> {
  const stored = (await reviewedPlaces(store)).filter((place) => place.workflow === workflow.name);
  const places = [...nodes, ...stored].filter((place, index, all) => all.findIndex(isAt(place)) === index);
  if (places.length > 0) return places.map(({ workflow, node }) => ({ workflow, node }));
  throw invalid(`No node of this workflow has "review", so it learns nothing. Add review: { accuracy: 0.95 } to one.`);
}

async function untriedAt(place: Place, store: Store) {
  const [version] = (await readNotes(store, place)).setup?.versions ?? [];
  const checked = await checkedAnswers(store, place).list();
  return checked.filter(({ trials }) => !trials.some((trial) => trial.version === version));
}

function startSession(options: LearnOptions, warnings: readonly string[]) {
  const { store, concurrency, signal, onProgress } = options;
  const spending = trackSpending(options.totalBudget);
  const failed: Learnt["failed"][number][] = [];
  const counts = { total: 0, done: 0, skipped: 0 };
  let usage: Usage = {};
  if (!onProgress) for (const warning of warnings) console.warn(warning);

  async function take(lesson: Lesson, signal: AbortSignal): Promise<void> {
    if (spending.stopped) return void counts.skipped++;
    const tried = await tryOut(lesson, options, spending, signal);
    spending.noteRow(tried.usage);
    usage = addUsage(usage, tried.usage);
    try {
      for (const { decision } of await lesson.keep(tried.answers))
        await (await readNotes(store, decision.place)).keepSetup(decision.setup);
      counts.done++;
    } catch (error) {
      if (failureOf(error).code !== "invalid_input") throw error;
      failed.push({ name: lesson.name, error: tried.error ?? failureOf(error) });
    }
  }

  return {
    failed,

    async teach(lessons: readonly Lesson[]): Promise<void> {
      counts.total += lessons.length;
      const unused = { paused: 0, stale: 0, earlier: 0, closed: 0, held: [] };
      for await (const _ of inOrder(lessons, take, {
        name: "Learning",
        concurrency,
        signal,
        mayStart: spending.hasRoom,
      }))
        onProgress?.({ ...counts, ...unused, failed: failed.length, usage, warnings, stopped: spending.stopped });
    },

    result() {
      const stopped = counts.skipped > 0 && spending.stopped;
      failed.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
      return { count: counts.done, failed, usage, ...(stopped && { stopped }) };
    },
  };
}
