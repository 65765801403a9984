// Takes up a stored run: checks it against today's code and the answers, claims it, and goes on.

import { type JsonObject, quote } from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";
import type { Definition } from "../graph/definition.ts";
import type { Backend, ClaimDetails } from "../store/backend.ts";
import { withStoreErrors } from "../store/errors.ts";
import { openQuestions } from "../store/kept.ts";
import { createPacker } from "../store/pack.ts";
import { type LoadedRun, loadRun } from "../store/read.ts";
import type { Claim } from "../store/writer.ts";
import { checkRun, migratePosition } from "./compatibility.ts";
import { limitsToGoOn } from "./limits.ts";
import type { Compiled } from "./machine.ts";
import { checkDeps, type Root } from "./run.ts";
import { abortError } from "./run-to-end.ts";
import { startRun } from "./start.ts";
import { realClock } from "./timers.ts";
import type { ResumeOptions, RunResult } from "./types.ts";

export async function resume(
  compiled: Compiled,
  loaded: LoadedRun,
  options: ResumeOptions,
): Promise<RunResult<JsonObject>> {
  const { definition } = compiled;
  const deps = checkDeps(definition, options.deps);
  if (options.signal?.aborted) throw abortError(options.signal);
  const limits = limitsToGoOn(loaded, options);
  const details = { recoverable: options.recoverable, limits };
  const { stored, changes, answers, claim } = await claimRun(definition, loaded, options, details);

  const migration = changes && migratePosition(definition, stored.kept, "", changes);
  return startRun(compiled, {
    position: stored.position,
    deps,
    options: { ...options, ...limits },
    resumed: { claim, stored, answers, migration },
  });
}

export function runBusy(id: string): EngineError {
  const fix = "Wait for it or for its lease to run out, or take over if that runner is dead.";
  return new EngineError("run_busy", `Run ${quote(id)} is held by another runner. ${fix}`);
}

/** Checks a stored run against the code and the answers, then claims it. A refusal before the claim writes nothing. */
export async function claimRun(
  definition: Definition,
  loaded: LoadedRun,
  options: ResumeOptions,
  details: ClaimDetails,
) {
  const { backend } = options.store;
  const { takeOver } = options;
  const { id } = loaded.summary;

  function check(stored: LoadedRun) {
    const { status } = stored.summary;
    if (status === "done")
      throw new EngineError("run_finished", `Run ${quote(id)} has finished. Fork it to run it again.`);
    if (status === "running" && !takeOver) throw runBusy(id);
    return { stored, changes: checkRun(definition, stored.kept) };
  }
  let { stored, changes } = check(loaded);
  const answers = matchAnswers(stored, options);

  // Claiming the very revision that was read means that nobody has answered in between.
  const owner = crypto.randomUUID();
  const revision = takeOver ? undefined : stored.summary.revision;
  if (!(await withStoreErrors(() => backend.claim(id, owner, revision, details)))) {
    check(await loadRun(backend, id));
    throw runBusy(id);
  }
  // The last owner may have written more before it lost the run.
  if (takeOver) ({ stored, changes } = check(await loadRun(backend, id)));
  return { stored, changes, answers, claim: claimOn(backend, stored, owner) };
}

export function claimOn(backend: Backend, { summary, dictionary }: LoadedRun, owner: string): Claim {
  return { backend, run: summary, owner, revision: summary.revision, pack: createPacker(dictionary) };
}

/** Whether the open question is the only one that a person can have seen. */
function hasAskedOnce({ events }: LoadedRun): boolean {
  const asked = new Set(events.flatMap((event) => (event.type === "question" ? event.id : [])));
  return asked.size === 1 && !events.some(({ type }) => type === "answer");
}

function matchAnswers(stored: LoadedRun, { answer, answers, clock = realClock }: ResumeOptions): Root["answers"] {
  const open = new Map(openQuestions(stored.kept).map((found) => [found.question.id, found]));
  const run = `Run ${quote(stored.summary.id)}`;
  const refuse = (problem: string) => {
    const listed = [...open.values()].slice(0, 20).map(({ question }) => `${question.id} (${quote(question.name)})`);
    const state = open.size > 0 ? `Its open questions are ${listed.join(", ")}.` : "It has no open question.";
    return new EngineError("invalid_answer", `${run} ${problem} ${state}`, { refusal: "question_closed" });
  };

  if (answer !== undefined && answers !== undefined)
    throw refuse(`was given "answer" and "answers". Give one of them.`);
  if (answer !== undefined && open.size === 0) throw refuse("was given an answer. Resume it without one.");
  if (answer !== undefined && !hasAskedOnce(stored)) {
    const problem = "has asked more than one question, so an answer with no id could be meant for another.";
    throw refuse(`${problem} Give "answers", keyed by id.`);
  }

  const byId = answer === undefined ? answers : { [[...open.keys()][0] as string]: answer };
  const matched: NonNullable<Root["answers"]> = new Map();
  // Answers that were queued with the run came in time, however long they have waited since.
  for (const [id, queued] of Object.entries(stored.queuedWith?.answers ?? {})) {
    const found = open.get(id);
    if (found) matched.set(id, { ...found, answer: queued });
  }
  for (const [id, given] of Object.entries(byId ?? {})) {
    const found = open.get(id);
    if (!found) throw refuse(`has no open question with the id ${quote(id)}.`);
    if (given === undefined) continue;
    if (matched.has(id) && stored.summary.status !== "failed")
      throw new EngineError("run_busy", `Question ${id} has an answer already, which waits for a worker.`);
    const { name, until = Infinity } = found.question;
    if (until <= clock.now()) {
      const problem = `The answer to question ${quote(name)} came after its deadline of ${new Date(until).toISOString()}`;
      throw new EngineError("invalid_answer", `${problem}, so it does not count. ${run} goes on without it.`, {
        refusal: "question_closed",
      });
    }
    matched.set(id, { ...found, answer: given });
  }
  return matched.size > 0 ? matched : undefined;
}
