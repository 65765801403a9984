// A run that is not nested, from its first event to its last. `run`, `stream`, `step`, `resume` and `fork` all come here.

import { failureOf, type JsonObject } from "@loopwright/base";
import { reasonToPause } from "../context/ask.ts";
import { currentScope, runAs } from "../context/current.ts";
import type { PauseReason } from "../context/scope.ts";
import type { Wait } from "../context/types.ts";
import type { Deps } from "../graph/types.ts";
import type { Backend, RunEnd } from "../store/backend.ts";
import { openFollowed } from "../store/follow.ts";
import { openQuestions, type Position } from "../store/kept.ts";
import type { LogEntry } from "../store/log.ts";
import { createPacker, emptyDictionary } from "../store/pack.ts";
import type { LoadedRun } from "../store/read.ts";
import { describeRun } from "../store/summary.ts";
import { type Claim, openWriter } from "../store/writer.ts";
import { emit, emitOnceStored, sendToListeners, toEntry, toEvent } from "./emit.ts";
import type { EngineEvents } from "./events.ts";
import { openInbox } from "./inbox.ts";
import { internalsOf } from "./internals.ts";
import type { ActorLink, Compiled } from "./machine.ts";
import { type Ending, endFields, openRun, progressOf, type Root, type Run, startFields } from "./run.ts";
import { failedEnding, runToEnd } from "./run-to-end.ts";
import { realClock, yieldToEventLoop } from "./timers.ts";
import type { RunOptions, RunResult, Waits } from "./types.ts";

export interface Start {
  readonly position: Position;
  readonly deps: Deps;
  readonly options: RunOptions;
  /** For a stored run that has been claimed. */
  readonly resumed?: { claim: Claim; stored: LoadedRun; answers: Root["answers"]; migration: LogEntry | undefined };
  readonly forkedFrom?: EngineEvents["run.start"]["forkedFrom"];
  readonly oneStep?: boolean;
  readonly actorLink?: ActorLink;
}

export function startRun(compiled: Compiled, start: Start): Promise<RunResult<JsonObject>> {
  const run = openRoot(compiled, start);
  return runAs(run.betweenNodes, () => runRoot(run, start));
}

async function runRoot(run: Run, start: Start): Promise<RunResult<JsonObject>> {
  const { store, signal, recoverable } = start.options;
  if (store) await beginStoring(run, start, store.backend);
  else emit(run.scope, startEvent(run, start));
  run.actorLink?.(run.position.state);

  let ending = await runToEnd(run, signal, start.oneStep);
  if (store) ending = stayPausedOnRefusal(run, ending, start.resumed?.stored);
  ending = await emitEnd(run, ending, recoverable);
  if (ending.error) throw ending.error;
  if (ending.pausedFor) return { ...progressOf(run), status: "paused", ...pauseFields(ending.pausedFor) };
  return { ...progressOf(run), status: "done" };
}

function openRoot(compiled: Compiled, { position, deps, options, resumed, actorLink }: Start): Run {
  const stored = resumed?.stored;
  const { playback, sharedBudget, reuse = stored?.reuse } = internalsOf(options);
  const { id = crypto.randomUUID(), user, labels } = stored?.summary ?? options;
  const { format1Steps = 0, format2Steps = 0 } = stored ?? playback ?? {};
  const root: Root = {
    id,
    user,
    labels,
    playback,
    sharedBudget,
    format1Steps,
    format2Steps,
    clock: options.clock ?? realClock,
    store: options.store,
    startedIn: currentScope(),
    reuse: reuse && { ids: reuse, taken: stored?.reused ?? new Set() },
    seq: stored?.nextSeq ?? 0,
    pendingEvents: [],
    nextOrder: stored?.entryCount ?? 0,
    storedOrders: stored?.entryCount ?? 0,
    answers: resumed?.answers,
    yieldedAt: performance.now(),
  };
  const run = openRun(root, compiled, position, deps, options, { kept: stored?.kept });
  run.actorLink = actorLink;
  return run;
}

function startEvent(run: Run, { resumed, forkedFrom }: Start) {
  return { type: "run.start", ...startFields(run, resumed !== undefined), ...(forkedFrom && { forkedFrom }) } as const;
}

async function beginStoring(run: Run, start: Start, backend: Backend): Promise<void> {
  const { root, position } = run;
  const { options, resumed } = start;
  const followed = options.follows === undefined ? undefined : await openFollowed(backend, options.follows);
  const claim = resumed?.claim ?? {
    backend,
    run: { ...describeRun(root.id, position, options), ...(followed && { follows: followed.id }) },
    owner: crypto.randomUUID(),
    revision: 0,
    pack: createPacker(followed?.dictionary ?? emptyDictionary()),
  };
  const totals = () => ({ steps: position.trace.length, usage: { ...position.usage } });
  const writer = openWriter(claim, totals, (error) => run.scope.stop(error));
  root.writer = writer;
  root.inbox = openInbox(backend, root.id, writer, resumed?.stored.signals);

  if (followed) writer.add({ type: "$follows", revision: followed.revision });
  const { reuse } = internalsOf(options);
  if (reuse) writer.add({ type: "$reuse", ids: reuse });
  if (resumed?.migration) writer.add(resumed.migration);
  // A worker has just claimed the run, and no caller waits to hear that. Its start goes with the next write.
  if (resumed && options.recoverable) return emit(run.scope, startEvent(run, start));
  try {
    await emitOnceStored(run.scope, startEvent(run, start));
  } catch (error) {
    // Nobody has heard of this run, so listeners get no end either.
    const ending = failedEnding(run, error);
    await writer.abandon(storedEnd(run, ending, options.recoverable), toEntry(endEvent(run, ending)));
    throw error;
  }
}

/** A bad answer, or code that no longer fits, is the caller's fault. The run stays paused, where `prune` spares it. */
function stayPausedOnRefusal(run: Run, ending: Ending, stored: LoadedRun | undefined): Ending {
  const { refusal } = run.root;
  if (ending.status === "paused" && refusal) return { ...ending, error: failedEnding(run, refusal).error };

  const code = ending.error?.code;
  if (code !== "invalid_answer" && code !== "incompatible_run") return ending;
  const waits = run.position.trace.length === stored?.stepsAtPause ? stored.waits : [];
  const pausedFor = [
    ...openQuestions(run.scope.kept).map(({ question }) => reasonToPause(question)),
    ...waits.flatMap((wait) => (wait.kind === "answer" ? [] : { wait })),
  ];
  return pausedFor.length > 0 ? { ...ending, status: "paused", pausedFor } : ending;
}

function pauseFields(reasons: readonly PauseReason[]) {
  const questions = [...new Set(reasons.flatMap(({ question }) => question ?? []))];
  return { questions, ...waitFields([...new Set(reasons.flatMap(({ wait }) => wait ?? []))]) };
}

function waitFields(waits: readonly Wait[]): Waits {
  const wakeAt = waits.reduce((first, { until = Infinity }) => Math.min(first, until), Infinity);
  return { ...(waits.length > 0 && { waits }), ...(wakeAt < Infinity && { wakeAt }) };
}

function endEvent(run: Run, ending: Ending) {
  const paused = ending.pausedFor && pauseFields(ending.pausedFor);
  return toEvent(run.scope, { type: "run.end", ...endFields(run, ending), ...paused });
}

/** What the run's row says once this runner lets go of it. */
function storedEnd({ root }: Run, { status, error, pausedFor }: Ending, recoverable: boolean | undefined): RunEnd {
  const isCancelled = Object(error?.cause).code === "cancelled";
  if (recoverable && ((status === "aborted" && !isCancelled) || error?.code === "store_failed")) {
    return { status: "queued", dueAt: root.clock.now() };
  }
  const { waits, wakeAt } = pauseFields(pausedFor ?? []);
  const signalsSeen = waits?.some(({ kind }) => kind === "signal") ? root.inbox?.seenByAll() : undefined;
  return { status, error: error && failureOf(error), dueAt: wakeAt, signalsSeen };
}

/** Stores and sends `run.end`. Gives the ending as it then stands, which is a failure if the store failed. */
async function emitEnd(run: Run, reached: Ending, recoverable: boolean | undefined): Promise<Ending> {
  const { writer, inbox } = run.root;
  // Stopped work unwinds first, so that nothing is heard after the end.
  if (reached.status !== "done") await yieldToEventLoop();
  for (const rejected of inbox?.takeRejected() ?? []) emit(run.scope, { type: "signal.rejected", ...rejected });
  let ending = reached;
  let event = endEvent(run, ending);
  try {
    await writer?.finish(storedEnd(run, ending, recoverable), toEntry(event));
  } catch (error) {
    ending = failedEnding(run, error);
    event = endEvent(run, ending);
    await writer?.abandon(storedEnd(run, ending, recoverable), toEntry(event));
  }
  sendToListeners(run, event);
  return ending;
}
