// The work under way in a run is a tree of scopes: the run, a visit to a node, a branch, a nested run, and so on down.
// Stopping a scope stops all below it, and a pause in a scope pauses all above it. A node's `ctx` wraps its scope.
import type { EngineError } from "../errors/errors.ts";
import type { Awaitable } from "../graph/types.ts";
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
  /** The open scopes below it, as a linked list, since a Set for each scope adds 5% to a waiting run's memory. */
  lastChild: Scope | undefined;
  previous: Scope | undefined;
  next: Scope | undefined;
  deadline: Deadline | undefined;
  reject: ((reason: unknown) => void) | undefined;
  #attempt: Attempt | undefined;
  #controller: AbortController | undefined;
  #key: string | undefined;
  #kept: KeptWork | undefined;

  constructor(
    readonly run: Run,
    readonly parent: Scope | undefined,
    /** The last part of its key. A function when that is costly to make and may never be needed. */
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
    leaveParent(this);
    this.reject?.(reason);
  }

  stopChildren(reason: unknown): void {
    const children: Scope[] = [];
    for (let child = this.lastChild; child; child = child.previous) children.push(child);
    for (const child of children.reverse()) child.stop(reason);
  }
}

export const isPromiseLike = <T>(value: Awaitable<T>): value is PromiseLike<T> =>
  typeof (value as PromiseLike<T> | undefined)?.then === "function";

/**
 * Runs `work` as `scope`, and ends as `work` does unless the scope is stopped or pauses. Work that returns at once
 * gets its result back at once, with no promise, since most nodes and items are of that kind.
 */
export function runInScope<T>(scope: Scope, work: () => Awaitable<T>): T | Promise<T> {
  openScope(scope);
  if (scope.stopped) return Promise.reject(scope.stopped.reason);

  let result: Awaitable<T>;
  try {
    result = work();
  } catch (error) {
    scope.failed = !scope.stopped;
    result = Promise.reject(error);
  }
  if (isPromiseLike(result) || scope.calls || scope.stopped) return awaitInScope(scope, result);
  closeScope(scope);
  return result;
}

/** Waits for `result` as `scope`, so that stopping the scope ends the wait. */
export function awaitInScope<T>(scope: Scope, result: Awaitable<T>): Promise<T> {
  openScope(scope);
  return new Promise<T>((resolve, reject) => {
    scope.reject = reject;
    if (scope.stopped) reject(scope.stopped.reason);
    Promise.resolve(result).then(
      (value) => {
        if (scope.pausedFor) return void endEarly(scope, undefined).then(reject);
        closeScope(scope);
        resolve(value);
      },
      (error) => void endEarly(scope, error).then(reject),
    );
  });
}

/** From now on, stopping the scope's parent stops it too. */
export function openScope(scope: Scope): void {
  const { parent } = scope;
  if (parent?.stopped) scope.stop(parent.stopped.reason);
  if (!parent || scope.stopped || scope.next || parent.lastChild === scope) return;
  scope.previous = parent.lastChild;
  if (parent.lastChild) parent.lastChild.next = scope;
  parent.lastChild = scope;
}

function leaveParent(scope: Scope): void {
  const { parent, previous, next } = scope;
  if (previous) previous.next = next;
  if (next) next.previous = previous;
  if (parent?.lastChild === scope) parent.lastChild = previous;
  scope.previous = undefined;
  scope.next = undefined;
}

export function closeScope(scope: Scope): void {
  const { parent, calls } = scope;
  leaveParent(scope);
  if (scope.lastChild) scope.stopChildren(new Error("The work that started this has ended."));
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
  const paused = scope.pausedFor !== undefined || error instanceof Pause;
  if (!paused && scope.lastChild) {
    scope.cutOffWork = true;
    scope.stopChildren(error);
  }
  const awaited = [...(scope.calls?.underWay ?? [])].flatMap(([call, isRecord]) => (paused || isRecord ? [call] : []));
  const grace = paused || awaited.length === 0 ? undefined : setTimeout(() => scope.stop(error), GRACE_MS);
  await Promise.allSettled(awaited);
  clearTimeout(grace);
  closeScope(scope);
  // Whatever a paused scope returned or threw instead, it has paused.
  return scope.pausedFor ? new Pause(scope.pausedFor) : error;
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
  let top = scope;
  while (top.parent) top = top.parent;
  top.stop(error);
  return error;
}
