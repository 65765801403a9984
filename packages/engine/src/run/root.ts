// A run of its own, from its first event to its last. `run`, `stream`, `step`, `resume` and `fork` all come through here.
import type { AnyActorRef } from "xstate";
import type { EngineEvents } from "../events.ts";
import type { JsonObject } from "../state/json.ts";
import { keepLead, takeLead } from "../store/follow.ts";
import { type Claim, openJournal } from "../store/journal.ts";
import type { Entry } from "../store/log.ts";
import { type Memo, openQuestions, type Position } from "../store/memo.ts";
import { createPacker, nothingSaid } from "../store/pack.ts";
import type { Backend } from "../store/types.ts";
import type { Deps, RunOptions, RunResult } from "../types.ts";
import { announce, announceCommitted, isObserved, post, stamp, toEntry } from "./announce.ts";
import { closing, type Ending, failed, openFrame, opening, type Program, proceed, progressOf } from "./frame.ts";
import type { Frame, Run } from "./scope.ts";
import { breathe } from "./time.ts";

export interface Launch {
  readonly position: Position;
  readonly deps: Deps;
  readonly options: RunOptions;
  /** For a stored run that has been claimed. */
  readonly resumed?: { claim: Claim; memo: Memo; seq: number; answers: Run["answers"]; migration: Entry | undefined };
  readonly forkedFrom?: EngineEvents["run.start"]["forkedFrom"];
  /** For a worker: a run that is cut short, through no fault of its own, goes back in the queue. */
  readonly queued?: boolean;
  readonly single?: boolean;
  readonly actor?: AnyActorRef;
}

export async function runRoot(program: Program, launch: Launch): Promise<RunResult<JsonObject>> {
  const frame = openRoot(program, launch);
  const { store, follows } = launch.options;
  const claim = store && (await startStored(frame, launch, store.backend));
  if (!claim && isObserved(frame)) announce(frame.scope, startEvent(frame, launch));

  let ending = keepWaiting(frame, await proceed(program, frame, launch.options.signal, launch.actor));
  if (isObserved(frame)) ending = await conclude(frame, ending, launch.queued);
  if (ending.error) throw ending.error;
  const { questions } = ending;
  if (questions) return { ...progressOf(frame), status: "paused", questions };
  const result = { ...progressOf(frame), status: "done" } as const;
  if (claim && follows) await keepLead(claim.backend, result, claim.pack);
  return result;
}

function openRoot({ definition }: Program, { position, deps, options, resumed, single = false }: Launch): Frame {
  const run: Run = {
    id: resumed?.claim.run.id ?? options.id ?? newId(),
    journal: undefined,
    seq: resumed?.seq ?? 0,
    outbox: [],
    playback: options.playback,
    answers: resumed?.answers,
    asked: undefined,
    refusal: undefined,
  };
  const place = { memo: resumed?.memo ?? {}, repeatable: options.store !== undefined };
  return Object.assign(openFrame(run, definition, position, deps, options, place), { single });
}

/** Node builds a UUID from dozens of pieces and keeps them all. Lowering its case, which changes nothing, joins them. */
const newId = () => crypto.randomUUID().toLowerCase();

function startEvent(frame: Frame, { resumed, forkedFrom }: Launch) {
  return { type: "run.start", ...opening(frame, resumed !== undefined), ...(forkedFrom && { forkedFrom }) } as const;
}

async function startStored(frame: Frame, launch: Launch, backend: Backend): Promise<Claim> {
  const { run, position } = frame;
  const { follows } = launch.options;
  const earlier = follows === undefined ? undefined : await takeLead(backend, follows);
  const claim = launch.resumed?.claim ?? {
    backend,
    run: { id: run.id, workflow: position.workflow, ...(earlier && { follows: earlier.summary.id }) },
    owner: crypto.randomUUID(),
    revision: 0,
    pack: earlier?.pack ?? createPacker(nothingSaid()),
  };
  const tally = () => ({ steps: position.trace.length, usage: { ...position.usage } });
  const journal = openJournal(claim, tally, (fault) => frame.scope.stop(fault));
  run.journal = journal;

  if (earlier) journal.add({ type: "$follows", revision: earlier.summary.revision });
  if (launch.resumed?.migration) journal.add(launch.resumed.migration);
  try {
    await announceCommitted(frame.scope, startEvent(frame, launch));
  } catch (fault) {
    // Nobody has heard of this run, so there is no end to announce.
    await journal.abandon(launch.queued ? "queued" : "failed", toEntry(endEvent(frame, failed(frame, fault))));
    throw fault;
  }
  return claim;
}

/** A bad answer, or code that no longer fits, is the caller's fault. The run stays paused, where `prune` spares it. */
function keepWaiting(frame: Frame, ending: Ending): Ending {
  const { refusal, journal } = frame.run;
  if (ending.status === "paused" && refusal) return { ...ending, error: failed(frame, refusal).error };

  const code = ending.error?.code;
  if (!journal || (code !== "invalid_answer" && code !== "incompatible_run")) return ending;
  const questions = openQuestions(frame.scope.memo).map(({ question }) => question);
  return questions.length > 0 ? { ...ending, status: "paused", questions } : ending;
}

function endEvent(frame: Frame, ending: Ending) {
  const { questions } = ending;
  return stamp(frame.scope, { type: "run.end", ...closing(frame, ending), ...(questions && { questions }) });
}

async function conclude(frame: Frame, hoped: Ending, queued = false): Promise<Ending> {
  const { journal } = frame.run;
  // Stopped work unwinds first, so that nothing is heard after the end.
  if (hoped.status !== "done") await breathe();
  let ending = hoped;
  let event = endEvent(frame, ending);
  try {
    await journal?.finish(queued && ending.status === "aborted" ? "queued" : ending.status, toEntry(event));
  } catch (fault) {
    ending = failed(frame, fault);
    event = endEvent(frame, ending);
    await journal?.abandon(queued ? "queued" : "failed", toEntry(event));
  }
  post(frame, event);
  return ending;
}
