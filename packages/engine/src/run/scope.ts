// A run is a tree of scopes: the run, a visit to a node, a branch, a nested run, and so on down. Stopping flows down
// the tree, and pausing flows up. A node's `ctx` is a view of its scope.
import type { Definition } from "../definition.ts";
import type { Fault, WorkflowError } from "../errors.ts";
import type { Listener, RunEvent } from "../events.ts";
import type { Journal } from "../store/journal.ts";
import { applyNote, childMemo, joinKey, type Memo, type Note, type Position } from "../store/memo.ts";
import type { Awaitable, Deps, Playback, Question, StepOptions, Usage } from "../types.ts";
import type { Calls } from "./calls.ts";
import type { Deadline } from "./time.ts";

/** What a run and all that is nested in it share. */
export interface Run {
  readonly id: string;
  journal: Journal | undefined;
  seq: number;
  /** Events that wait behind one whose commit is under way. */
  readonly outbox: { event: RunEvent; listeners: readonly Listener[]; ready: boolean }[];
  readonly playback: Playback | undefined;
  /** The answers that came with `resume`, until they are used. */
  readonly answers: Map<string, { key: string; question: Question; answer: unknown }> | undefined;
  /** The place and name of each question that has come up. */
  asked: Set<string> | undefined;
  /** Why an answer was not accepted. */
  refusal: Fault | undefined;
}

/** One workflow at work: the run's own, or a nested one. */
export interface Frame {
  readonly run: Run;
  readonly definition: Definition;
  readonly parent: Frame | undefined;
  readonly position: Position;
  readonly deps: Deps;
  readonly maxSteps: number;
  readonly budget: Usage | undefined;
  readonly listeners: readonly Listener[];
  readonly onQuestion: StepOptions["onQuestion"];
  /** Set once, as the frame is made. */
  scope: Scope;
  /** Whether to stop after one step. */
  single: boolean;
  /** `position.error`, with its cause if that happened in this process. */
  error: WorkflowError | undefined;
  /** The state's size when it was last measured, plus all that has been added since. */
  growth: number;
  breathedAt: number;
}

/** Thrown through a node's code to set it aside until someone answers. */
export class Pause extends Error {
  override readonly name = "Pause";
  constructor(readonly questions: readonly Question[]) {
    super("The run is pausing for an answer. This is no failure: let it pass.");
  }
}

export class Scope {
  /** Why it must stop. */
  stopped: { reason: unknown } | undefined;
  closed = false;
  /** Whether its own work threw before anything stopped it. */
  failed = false;
  /** The open questions, once anything in it has paused. */
  waiting: Question[] | undefined;
  calls: Calls | undefined;
  children: Set<Scope> | undefined;
  deadline: Deadline | undefined;
  reject: ((reason: unknown) => void) | undefined;
  #controller: AbortController | undefined;
  #key: string | undefined;
  #memo: Memo | undefined;

  constructor(
    readonly frame: Frame,
    readonly parent: Scope | undefined,
    /** A function when it is dear to make and may never be needed. */
    private segment: string | (() => string),
    readonly path: readonly string[],
    /** Whether this work can run again, so that what it does is worth remembering. */
    readonly repeatable: boolean,
    memo?: Memo,
  ) {
    this.#memo = memo;
  }

  // Most steps use no signal, key or memo, so each is made on first use.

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

  get memo(): Memo {
    this.#memo ??= childMemo((this.parent as Scope).memo, this.#ownSegment());
    return this.#memo;
  }

  forgetBelow(): void {
    if (this.#memo) this.#memo.children = undefined;
  }

  #ownSegment(): string {
    if (typeof this.segment === "function") this.segment = this.segment();
    return this.segment;
  }

  child(segment: string | (() => string), path = this.path): Scope {
    return new Scope(this.frame, this, segment, path, this.repeatable);
  }

  /** Ends this work and all below it at once, whether or not the code in it listens. */
  stop(reason: unknown): void {
    if (this.stopped || this.closed) return;
    this.stopped = { reason };
    this.stopChildren(reason);
    this.#controller?.abort(reason);
    this.reject?.(reason);
  }

  stopChildren(reason: unknown): void {
    if (this.children) for (const child of this.children) child.stop(reason);
  }

  get active(): boolean {
    return !this.stopped && !this.closed;
  }
}

/** Runs `work` as `scope`. Settles as `work` does, unless the scope is stopped or pauses. */
export function within<T>(scope: Scope, work: () => Awaitable<T>): Promise<T> {
  const { parent } = scope;
  if (parent?.stopped) scope.stop(parent.stopped.reason);
  if (scope.stopped) return Promise.reject(scope.stopped.reason);
  if (parent) {
    parent.children ??= new Set();
    parent.children.add(scope);
  }

  return new Promise<T>((resolve, reject) => {
    scope.reject = (reason) => {
      parent?.children?.delete(scope);
      reject(reason);
    };
    const close = () => {
      parent?.children?.delete(scope);
      if (scope.children?.size) scope.stopChildren(new Error("The work that started this has ended."));
      scope.closed = true;
    };
    const fail = async (error: unknown) => {
      scope.failed = !scope.stopped;
      await windDown(scope, error);
      close();
      // Whatever a paused scope returned or threw instead, it has paused.
      reject(scope.waiting ? new Pause(scope.waiting) : error);
    };
    const succeed = (value: T) => {
      if (scope.waiting) return fail(undefined);
      close();
      return resolve(value);
    };
    try {
      Promise.resolve(work()).then(succeed, fail);
    } catch (error) {
      fail(error);
    }
  });
}

/** How long a failure waits for the records beside it, which may be waiting for the signal in their turn. */
const GRACE_MS = 1000;

/** After a pause, all work under way may finish. After a failure only records may, so that none has to run twice. */
async function windDown(scope: Scope, error: unknown): Promise<void> {
  const paused = scope.waiting !== undefined || error instanceof Pause;
  if (!paused) scope.stopChildren(error);
  const awaited = [...(scope.calls?.underWay ?? [])].flatMap(([call, isRecord]) => (paused || isRecord ? [call] : []));
  const grace = paused || awaited.length === 0 ? undefined : setTimeout(() => scope.stop(error), GRACE_MS);
  await Promise.allSettled(awaited);
  clearTimeout(grace);
}

/** Remembers something about `scope`, in memory and in the log. */
export function note(scope: Scope, entry: Note): void {
  if (!scope.repeatable) return;
  applyNote(scope.memo, entry);
  scope.frame.run.journal?.add({ ...entry, key: scope.key });
}

/** Waits until all that has been noted is stored, then makes sure that the work is still wanted. */
export async function commit(scope: Scope): Promise<void> {
  await scope.frame.run.journal?.commit();
  throwIfStopped(scope);
}

export function throwIfStopped({ stopped }: Scope): void {
  if (stopped) throw stopped.reason;
}

/** Fails the whole run, in a way that no `catch`, retry or `onError` can undo. */
export function halt(scope: Scope, fault: Fault): Fault {
  let root = scope;
  while (root.parent) root = root.parent;
  root.stop(fault);
  return fault;
}
