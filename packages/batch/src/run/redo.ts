// What happens to rows whose code has been edited: the batch stops, or they are run again.
import { canonicalJson, field, invalid, type WorkflowError } from "@loopwright/base";
import { type Question, type RunSummary, runQueue, type Store } from "@loopwright/engine";
import { personsAnswer } from "../review/late.ts";

export interface KeptAnswers {
  has(question: Question): boolean;
  /** The answer to one of these questions, by its id. Each is given out once. */
  take(questions: readonly Question[] | undefined): Record<string, unknown> | undefined;
}

/** Records of our own, which have no effect outside the run. */
const HARMLESS = new Set([
  "model",
  "embed",
  "approve",
  "guard",
  "refusal",
  "document",
  "piece size",
  "outcome",
  "examples",
  "review",
  "learn",
]);

const counted = (count: number, noun: string) => `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

/** `count` is unknown for a stream. */
export function staleError(count?: number): WorkflowError {
  const problem = `The code or a prompt has changed since ${count ? counted(count, "row") : "a row"} of this batch ran.`;
  const redo = "Add --redo to run them again, which pays only for the model calls that changed";
  return invalid(`${problem} ${redo}, or --keep to take their old results. In code, pass redo: true or keep: true.`);
}

/** How many records and tool calls these runs have made. A redo makes them again. */
export async function countEffects(store: Store | undefined, ids: readonly string[]): Promise<number> {
  let count = 0;
  for (const id of ids) count += (await store?.load(id))?.records.filter(({ name }) => !HARMLESS.has(name)).length ?? 0;
  return count;
}

export function describeRedo(rows: number, effects: number): string {
  const repeated = `${counted(effects, "record")} or tool ${effects === 1 ? "call" : "calls"}`;
  return `Redoing ${counted(rows, "stale row")}, with ${repeated} that will run again.`;
}

/** Nobody should be asked the questions of a run that has been replaced. */
export async function cancelWaitingRuns(store: Store | undefined, runs: readonly RunSummary[]): Promise<void> {
  for (const { id, status } of runs)
    if (store && (status === "paused" || status === "queued")) await runQueue(store).cancel(id);
}

/**
 * The answers that people gave in `runs`. One is used again only for the very same question at the same place. An
 * approval of a tool call never is: it allowed that call once.
 */
export async function answersIn(store: Store | undefined, runs: readonly RunSummary[]): Promise<KeptAnswers> {
  // A review's id differs from run to run. The right answer to its text does not.
  const keyOf = ({ id, path, data, schema }: Question) =>
    canonicalJson([field(data, "review") === undefined ? id : [path, field(data, "text")], schema]);
  const answers = new Map<string, unknown>();
  for (const { id } of runs) {
    const asked = new Map<string, Question>();
    const run = await store?.load(id);
    if (!store || !run) continue;
    for (const event of run.events) {
      if (event.type === "question" && event.callId === undefined) asked.set(event.id, event);
      const question = event.type === "answer" && asked.get(event.id);
      const answer = question && (await personsAnswer(store, run, question));
      if (question && answer !== undefined) answers.set(keyOf(question), answer);
    }
  }
  const has = (question: Question) => answers.has(keyOf(question));
  return {
    has,
    take(questions = []) {
      const question = questions.find(has);
      if (!question) return undefined;
      const answer = answers.get(keyOf(question));
      answers.delete(keyOf(question));
      return { [question.id]: answer };
    },
  };
}
