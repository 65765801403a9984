// A batch that starts again closes the open reviews that can now pass. A sheet with one of them may still be out, and
// its answer then comes late. It is learnt all the same, and goes into the results where that is safe.
import { groupBy, isEqual, type Json, type JsonObject, type Keys, leavesOf, quote, valueAt } from "@loopwright/base";
import { collection, definitionOf, type Question, type Store, type StoredRun } from "@loopwright/engine";
import { answerId, checkedAnswers, closedReviews, closeIfSure, type Decision, decisionOf } from "@loopwright/nodes";
import type { Flow } from "../flow.ts";
import { isAt, type ReviewedNode, readRightAnswer, reviewedNodesOf } from "../learn/reviewed-nodes.ts";
import type { Finding } from "../run/evidence.ts";
import { questionHolds } from "./holds.ts";
import { keyOf } from "./sheet.ts";

/** By the id of its decision. */
export interface LateReview {
  readonly run: string;
  readonly node: string;
  readonly answer: Json;
  /** Whether the run went on with another answer. */
  readonly isCorrection: boolean;
  /** What it changes in the results, if nothing in the run depended on the answer. */
  readonly change?: { readonly key: string; readonly from: Json; readonly to: Json } | undefined;
}

export const lateReviews = (store: Store) => collection<LateReview>(store, "reviews late");

/** The answers, by question id, with which a paused run's reviews can now be closed. Undefined if there are none. */
export async function closeSureReviews({ workflow }: Flow, store: Store, run: StoredRun) {
  const answers: [string, Json][] = [];
  for (const question of run.questions) {
    if (await questionHolds(store).isHeld(keyOf(run, question.id))) continue;
    const closed = await closeIfSure(workflow, store, run, question);
    if (closed) answers.push([question.id, closed.answer]);
  }
  return answers.length > 0 ? Object.fromEntries(answers) : undefined;
}

export function answerTo({ events }: StoredRun, { id }: Question): Json | undefined {
  const taken = events.findLast((event) => event.type === "answer" && event.id === id);
  return taken?.type === "answer" ? (taken.answer as Json) : undefined;
}

export const isOpen = (run: StoredRun | undefined, question: Question) =>
  run?.status === "paused" && run.questions.some(({ id }) => id === question.id);

/** The decision behind a review that ended with no person's answer: it was closed, or its run was cancelled. */
export async function missedReview(store: Store, run: StoredRun, question: Question): Promise<Decision | undefined> {
  const decision = decisionOf(run, question);
  if (!decision || isOpen(run, question)) return undefined;
  const taken = answerTo(run, question);
  if (taken === undefined) return run.status === "aborted" ? decision : undefined;
  return (await closedReviews(store).get(decision.id))?.value === answerId(taken) ? decision : undefined;
}

/** What a person answered, in time or late. */
export async function personsAnswer(store: Store, run: StoredRun, question: Question): Promise<Json | undefined> {
  const missed = await missedReview(store, run, question);
  return missed ? (await lateReviews(store).get(missed.id))?.value.answer : answerTo(run, question);
}

export async function learnLate(flow: Flow, store: Store, run: StoredRun, question: Question, answer: Json) {
  const decision = decisionOf(run, question) as Decision;
  const wasSent = isEqual((await lateReviews(store).get(decision.id))?.value.answer, answer);
  const node = reviewedNodesOf(flow.workflow).find(isAt(decision.place));
  const { output, value } = await readRightAnswer(node, answer, decision.answer);
  const { user } = run;
  const state = question.path.join("/") === decision.place.node ? stateBefore(run, decision) : undefined;
  // A sheet that is sent again must not undo a correction that was made since.
  if (!wasSent) await checkedAnswers(store, decision.place).add([{ decision, output, user, state, run: run.id }]);

  const isCorrection = !isEqual(answerTo(run, question), answer);
  const key = isCorrection && run.status === "done" ? keyOfLastWord(node) : undefined;
  const change =
    key === undefined ? undefined : { key, from: (valueAt(run.state, [key]) ?? null) as Json, to: value as Json };
  const late = { run: run.id, node: decision.place.node, answer, isCorrection, change };
  await lateReviews(store).put(decision.id, late, { user });
  const expected: [Keys, Json][] = node?.into === undefined ? [] : leavesOf(value, [node.into]);
  return { wasSent, expected, isInResults: !isCorrection || change !== undefined };
}

function stateBefore({ events }: StoredRun, { id }: Decision): JsonObject | undefined {
  const earlier = events.slice(
    0,
    events.findIndex((event) => event.type === "review" && event.id === id),
  );
  const step = earlier.findLast(({ type, path }) => type === "run.start" || (type === "node.end" && path.length <= 1));
  return Object(step).state;
}

/** The key that a node writes, if the run always ends right after it. Another answer then changes that key alone. */
function keyOfLastWord(node: ReviewedNode | undefined): string | undefined {
  if (node?.into === undefined || node.names.length > 1) return undefined;
  const { nodes, merge } = definitionOf(node.owner);
  return nodes.get(node.node)?.edge === "end" && !Object.hasOwn(merge ?? {}, node.into) ? node.into : undefined;
}

/** Gives a function that puts a finished run's late corrections into its state, or else gives a doubt for each. */
export async function readLateCorrections(store: Store | undefined) {
  const all = store ? (await lateReviews(store).list()).map(({ value }) => value) : [];
  const corrections = all.filter(({ isCorrection }) => isCorrection);
  const byRun = new Map(groupBy(corrections, ({ run }) => run).map((same) => [same[0]?.run, same]));

  return (id: string, given: JsonObject) => {
    let state = given;
    const findings: Finding[] = [];
    for (const { node, answer, change } of byRun.get(id) ?? []) {
      const reason = `After this row had passed, a person corrected ${quote(node)} to ${JSON.stringify(answer)}.`;
      if (!change) findings.push({ path: [node], output: null, spans: [], doubts: [{ path: [], reason }] });
      else if (isEqual(state[change.key] ?? null, change.from)) state = { ...state, [change.key]: change.to };
    }
    return { state, findings };
  };
}
