// The work under way in a run is a tree of scopes: the run, a visit to a node, a branch, a nested run, and so on down.
// Stopping a scope stops all below it, and a pause in a scope pauses all above it. A node's `ctx` wraps its scope.
import { messageOf } from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";
import { withCauses } from "../errors/thrown.ts";
import type { Awaitable } from "../graph/types.ts";
import { keyFormatOf } from "../run/key-format.ts";
import type { Run } from "../run/run.ts";
import type { Deadline } from "../run/timers.ts";
import { applyNote, childOf, type KeptWork, type Note } from "../store/kept.ts";
import type { Calls } from "./calls.ts";
import { joinKey } from "./keys.ts";
import type { SeenThrow } from "./throws.ts";
import type { Question, Wait } from "./types.ts";

/** One thing that a run pauses for. A question with a timeout is both. */
export interface PauseReason {
  readonly question?: Question;
  readonly wait?: Wait;
}

/** Thrown through a node's code when the run must wait for an answer, a signal or a time. */
export class Pause extends Error {
  override readonly name = "Pause";
  constructor(readonly reasons: readonly PauseReason[]) {
    super("The run is pausing. This is no failure: let it pass.");
  }
}

/**
 * Whether this is the run pausing, and no failure. A `catch` around a question or a wait must throw such an error on.
 *
 * @example
 * ```ts
 * import { type Context, isPause } from "loopwright";
 *
 * export async function pay(ctx: Context, askAndCharge: (ctx: Context) => Promise<string>) {
 *   try {
 *     return await askAndCharge(ctx);
 *   } catch (error) {
 *     if (isPause(error)) throw error;
 *     return "declined";
 *   }
 * }
 * ```
 */
export const isPause = (error: unknown): boolean => [...withCauses(error)].some((cause) => cause instanceof Pause);

/** What one attempt at a node has to remember until it ends. */
export interface Attempt {
  /** What its calls have thrown. */
  readonly throws: SeenThrow[];
  /** The items and branches that failed, innermost first. */
  readonly failedParts: { error: unknown; label: string; isItem: boolean }[];
  /** The order of the latest outcome that it has received. */
  latestOutcome: number;
  /** Whether it has slept, waited for a signal, or asked with a timeout. */
  hasWaited: boolean;
  /** Whether it made a call on a scope that had paused. */
  wasRefused: boolean;
  /** Whether a concurrent chain has made a call after awaiting something that is no record (chains.ts). */
  hasUntimedChain?: true;
}

export class Scope {
  /** Set once it has been told to stop. */
  stopped: { reason: unknown } | undefined;
  closed = false;
  /** Whether its own work threw before anything stopped it. */
  failed = false;
  /** Whether that throw cut off other work in it. */
  cutOffWork = false;
  /** Set once anything in it has paused. */
  pausedFor: PauseReason[] | undefined;
  calls: Calls | undefined;
  /** The open scopes below it. */
  children: Set<Scope> | undefined;
  /** The runs that its code started with no `ctx`. It waits for them, since such code may mean them to outlive it. */
  adoptedRuns: Promise<unknown>[] | undefined;
  deadline: Deadline | undefined;
  reject: ((reason: unknown) => void) | undefined;
  #attempt: Attempt | undefined;
  #controller: AbortController | undefined;
  #key: string | undefined;
  #kept: KeptWork | undefined;

  constructor(
    readonly run: Run,
    readonly parent: Scope | undefined,
    /** The last part of its key. A function for an item of an `each`, whose hash only a stored run needs. */
    private segment: string | (() => string),
    readonly path: readonly string[],
    /** Whether this work can run again, after a retry or a resume, so that its results are worth keeping. */
    readonly repeatable: boolean,
    kept?: KeptWork,
  ) {
    this.#kept = kept;
  }

  // Most steps use no signal, key or kept work, so each is made on first use.

  get signal(): AbortSignal {
    if (!this.#controller) {
      this.#controller = new AbortController();
      if (this.stopped) this.#controller.abort(this.stopped.reason);
    }
    return this.#controller.signal;
  }

  get key(): string {
    this.#key ??= joinKey(this.parent?.key ?? "", this.#ownSegment());
    return this.#key;
  }

  get kept(): KeptWork {
    this.#kept ??= this.parent ? childOf(this.parent.kept, this.#ownSegment()) : {};
    return this.#kept;
  }

  /** The scope of the visit that this work is part of. */
  get visit(): Scope {
    return this.parent === undefined || this.parent === this.run.scope ? this : this.parent.visit;
  }

  get top(): Scope {
    return this.parent?.top ?? this;
  }

  get attempt(): Attempt {
    const { visit } = this;
    visit.#attempt ??= { throws: [], failedParts: [], latestOutcome: -1, hasWaited: false, wasRefused: false };
    return visit.#attempt;
  }

  get active(): boolean {
    return !this.stopped && !this.closed;
  }

  #ownSegment(): string {
    if (typeof this.segment === "function") this.segment = this.segment();
    return this.segment;
  }

  child(segment: string | (() => string), path = this.path): Scope {
    return new Scope(this.run, this, segment, path, this.repeatable);
  }

  forgetBelow(): void {
    if (this.#kept) this.#kept.children = undefined;
  }

  /** Ends this work and all below it at once, whether or not the code in it listens to its signal. */
  stop(reason: unknown): void {
    if (this.stopped || this.closed) return;
    this.stopped = { reason };
    this.stopChildren(reason);
    this.#controller?.abort(reason);
    this.parent?.children?.delete(this);
    this.reject?.(reason);
  }

  stopChildren(reason: unknown): void {
    for (const child of [...(this.children ?? [])]) child.stop(reason);
  }
}

/** Runs `work` as `scope`, and ends as `work` does unless the scope is stopped or pauses. */
export function runInScope<T>(scope: Scope, work: () => Awaitable<T>): Promise<T> {
  openScope(scope);
  return new Promise<T>((resolve, reject) => {
    scope.reject = reject;
    throwIfStopped(scope);
    const fail = (error: unknown) => void endEarly(scope, error).then(reject);
    const succeed = (value: T): void => {
      if (scope.pausedFor) fail(undefined);
      else if (scope.adoptedRuns?.length)
        void Promise.allSettled(scope.adoptedRuns.splice(0)).then(() => succeed(value));
      else {
        closeScope(scope);
        resolve(value);
      }
    };
    try {
      Promise.resolve(work()).then(succeed, fail);
    } catch (error) {
      fail(error);
    }
  });
}

/** From now on, stopping the scope's parent stops it too. */
export function openScope(scope: Scope): void {
  const { parent } = scope;
  if (parent?.stopped) scope.stop(parent.stopped.reason);
  else if (parent) parent.children = (parent.children ?? new Set<Scope>()).add(scope);
}

export function closeScope(scope: Scope): void {
  const { parent, calls } = scope;
  parent?.children?.delete(scope);
  if (scope.children?.size) scope.stopChildren(new Error("The work that started this has ended."));
  scope.closed = true;
  // A record that is still running, such as a race's loser, becomes the parent's to wait for before it pauses.
  if (calls) for (const [call, isRecord] of calls.underWay) if (isRecord) parent?.calls?.underWay.set(call, true);
}

/** How long a failure waits for the records beside it, which may themselves be waiting for the signal to abort. */
const GRACE_MS = 1000;

/**
 * Closes a scope that paused or threw, and gives what to reject with. After a pause, all calls under way may finish.
 * After a throw only records may, so that none has to run twice.
 */
async function endEarly(scope: Scope, error: unknown): Promise<unknown> {
  scope.failed = !scope.stopped;
  const pausedFirst = scope.pausedFor !== undefined;
  const paused = pausedFirst || error instanceof Pause;
  if (!paused && scope.children?.size) {
    scope.cutOffWork = true;
    scope.stopChildren(error);
  }
  const awaited = [...(scope.calls?.underWay ?? [])].flatMap(([call, isRecord]) => (paused || isRecord ? [call] : []));
  const grace = paused || awaited.length === 0 ? undefined : setTimeout(() => scope.stop(error), GRACE_MS);
  await Promise.allSettled(awaited);
  clearTimeout(grace);
  closeScope(scope);
  if (!scope.pausedFor) return error;
  return pausedFirst && !isPause(error) ? refuseCaughtPause(scope, error) : new Pause(scope.pausedFor);
}

/**
 * For code that caught a pause, and then returned or threw something else. Its `catch` block has run as if the question
 * or the wait had failed, which will not happen again once the run goes on. Gives what to throw.
 */
export function refuseCaughtPause(scope: Scope, thrownInstead: unknown): Error {
  if (keyFormatOf(scope.run) < 3) return new Pause(scope.pausedFor ?? []);
  const instead = thrownInstead === undefined ? "went on" : `threw "${messageOf(thrownInstead)}"`;
  const problem = `The run paused for a question or a wait, but the node's code caught the pause and ${instead}.`;
  const fix = "Start that catch block with: if (isPause(error)) throw error;";
  return failWholeRun(scope, new EngineError("invalid_workflow", `${problem} ${fix}`, { cause: thrownInstead }));
}

/** Keeps a fact about `scope`, in memory and in the log. Gives the note's number in the order of the run's notes. */
export function note(scope: Scope, entry: Note): number {
  const { root } = scope.run;
  const order = root.nextOrder++;
  if (!scope.repeatable) return order;
  applyNote(scope.kept, entry, order);
  root.writer?.add({ ...entry, key: scope.key });
  return order;
}

/** Waits until all that has been noted is stored, then makes sure that the work is still wanted. */
export async function commit(scope: Scope): Promise<void> {
  await scope.run.root.writer?.commit();
  throwIfStopped(scope);
}

export function throwIfStopped({ stopped }: Scope): void {
  if (stopped) throw stopped.reason;
}

/** Fails the whole run, in a way that no `catch`, retry or `onError` can undo. Gives the error back, to be thrown. */
export function failWholeRun(scope: Scope, error: EngineError): EngineError {
  scope.top.stop(error);
  return error;
}
