import type { Definition } from "../definition.ts";
import { Fault } from "../errors.ts";
import type { JsonObject } from "../state/json.ts";
import type { Claim } from "../store/journal.ts";
import { openQuestions } from "../store/memo.ts";
import { createPacker } from "../store/pack.ts";
import { guard, notFound, type ReadRun, readRun } from "../store/store.ts";
import type { Backend } from "../store/types.ts";
import type { ResumeOptions, RunResult } from "../types.ts";
import { quote } from "../wording.ts";
import { fitRun, migratePosition } from "./fit.ts";
import { aborted, checkDeps, type Program } from "./frame.ts";
import { runRoot } from "./root.ts";
import type { Run } from "./scope.ts";

export async function loadRun(backend: Backend, id: string): Promise<ReadRun> {
  const stored = await readRun(backend, id);
  if (!stored) throw notFound(id);
  return stored;
}

function busy(id: string): Fault {
  const mend = "Wait for it or for its lease to run out, or take over if that runner is dead.";
  return new Fault("run_busy", `Run ${quote(id)} is held by another runner. ${mend}`);
}

/** Checks a stored run against the code and the answers, then claims it. A refusal leaves the run untouched. */
export async function claimRun(definition: Definition, loaded: ReadRun, options: ResumeOptions) {
  const { backend } = options.store;
  const { takeOver } = options;
  const { id } = loaded.summary;

  function prepare(stored: ReadRun) {
    const { status } = stored.summary;
    if (status === "done") throw new Fault("run_finished", `Run ${quote(id)} has finished. Fork it to run it again.`);
    if (status === "running" && !takeOver) throw busy(id);
    return { stored, changes: fitRun(definition, stored.memo) };
  }
  let { stored, changes } = prepare(loaded);
  const answers = matchAnswers(stored, options);

  // Claiming the very revision that was read means that nobody has answered in between.
  const owner = crypto.randomUUID();
  if (!(await guard(() => backend.claim(id, owner, takeOver ? undefined : stored.summary.revision)))) {
    prepare(await loadRun(backend, id));
    throw busy(id);
  }
  // The last owner may have written more before it lost the run.
  if (takeOver) ({ stored, changes } = prepare(await loadRun(backend, id)));
  return { stored, changes, answers, claim: claimOn(backend, stored, owner) };
}

export function claimOn(backend: Backend, { summary, said }: ReadRun, owner: string): Claim {
  return { backend, run: summary, owner, revision: summary.revision, pack: createPacker(said) };
}

export const nextSeq = ({ events }: ReadRun) => (events.at(-1)?.seq ?? 0) + 1;

export async function resume(
  program: Program,
  loaded: ReadRun,
  options: ResumeOptions,
  queued = false,
): Promise<RunResult<JsonObject>> {
  const { definition } = program;
  const deps = checkDeps(definition, options.deps);
  if (options.signal?.aborted) throw aborted(options.signal);
  const { stored, changes, answers, claim } = await claimRun(definition, loaded, options);

  const { position, memo } = stored;
  const migration = changes && migratePosition(definition, memo, "", changes);
  const resumed = { claim, memo, seq: nextSeq(stored), answers, migration };
  return runRoot(program, { position, deps, options, queued, resumed });
}

function matchAnswers(stored: ReadRun, { answer, answers }: ResumeOptions): Run["answers"] {
  const open = new Map(openQuestions(stored.memo).map((found) => [found.question.id, found]));
  const refuse = (problem: string) => {
    const listed = [...open.values()].slice(0, 20).map(({ question }) => `${question.id} (${quote(question.name)})`);
    const state = open.size > 0 ? `Its open questions are ${listed.join(", ")}.` : "It has no open question.";
    return new Fault("invalid_answer", `Run ${quote(stored.summary.id)} ${problem} ${state}`);
  };

  if (answer !== undefined && answers !== undefined)
    throw refuse(`was given "answer" and "answers". Give one of them.`);
  if (answer !== undefined && open.size === 0) throw refuse("was given an answer. Resume it without one.");
  if (answer !== undefined && open.size > 1) throw refuse(`was given one answer. Give "answers", keyed by id.`);

  const byId = answer === undefined ? answers : { [[...open.keys()][0] as string]: answer };
  const matched: NonNullable<Run["answers"]> = new Map();
  for (const [id, offered] of Object.entries(stored.offered.answers ?? {})) {
    const found = open.get(id);
    if (found) matched.set(id, { ...found, answer: offered });
  }
  for (const [id, given] of Object.entries(byId ?? {})) {
    const found = open.get(id);
    if (!found) throw refuse(`has no open question with the id ${quote(id)}.`);
    if (given === undefined) continue;
    if (matched.has(id)) throw new Fault("run_busy", `Question ${id} has an answer already, which waits for a worker.`);
    matched.set(id, { ...found, answer: given });
  }
  return matched.size > 0 ? matched : undefined;
}
