import type { WorkflowError } from "../errors.ts";
import type { EngineEvents } from "../events.ts";
import { checkRules, is, isObject } from "../options.ts";
import { sealOptional } from "../state/json.ts";
import type { Awaitable, Context, Deps, ScopeOptions } from "../types.ts";
import { quote } from "../wording.ts";
import { announce } from "./announce.ts";
import { ask, canAsk } from "./ask.ts";
import { count } from "./budget.ts";
import { call, noteThrow, repeatThrow, takeSlot } from "./calls.ts";
import { CALL_RULES, record } from "./record.ts";
import { note, Pause, type Scope, within } from "./scope.ts";

/** One object for each step, so it holds nothing: each member is a getter, which also lets a node destructure it. */
export class NodeContext implements Context {
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  static scopeOf(ctx: unknown): Scope {
    if (isObject(ctx) && #scope in ctx) return ctx.#scope;
    throw new TypeError("This needs the very ctx that the node was given, from the same copy of Loopwright.");
  }

  get signal(): AbortSignal {
    return this.#scope.signal;
  }

  get deps(): Deps {
    return this.#scope.frame.deps;
  }

  get runId(): string {
    return this.#scope.frame.run.id;
  }

  get error(): WorkflowError | undefined {
    return this.#scope.frame.error;
  }

  get canAsk(): boolean {
    return canAsk(this.#scope);
  }

  get emit(): Context["emit"] {
    return (event) => emit(this.#scope, event);
  }

  get count(): Context["count"] {
    return (usage) => count(this.#scope, usage);
  }

  get record(): Context["record"] {
    const scope = this.#scope;
    return (name, work, options) => call(scope, () => record(scope, name, work, options), true) as Promise<never>;
  }

  get scope(): Context["scope"] {
    const scope = this.#scope;
    return (name, work, options) => call(scope, () => enter(scope, name, work, options));
  }

  get ask(): Context["ask"] {
    const scope = this.#scope;
    return (name, question) => call(scope, () => ask(scope, name, question));
  }
}

const ENGINE_EVENTS: Record<keyof EngineEvents, true> = {
  "run.start": true,
  "run.end": true,
  "nested.start": true,
  "nested.end": true,
  "node.start": true,
  "node.retry": true,
  "node.end": true,
  "node.progress": true,
  question: true,
  answer: true,
};
const ENVELOPE = ["runId", "seq", "time", "path", "scope"];

function emit(scope: Scope, event: unknown): void {
  if (!isObject(event) || typeof event.type !== "string") throw new TypeError("ctx.emit takes { type, … }.");
  const { type } = event;
  // The log is rebuilt from the engine's events, so no other may pass for one.
  if (Object.hasOwn(ENGINE_EVENTS, type))
    throw new TypeError(`${quote(type)} is the engine's event. Choose another type.`);
  const taken = ENVELOPE.find((field) => event[field] !== undefined);
  if (taken) throw new TypeError(`Every event has its own ${quote(taken)}. Rename that field of ${quote(type)}.`);

  const sealed = sealOptional(`Event ${quote(type)}`, event) as { type: string };
  if (scope.active) announce(scope, sealed);
}

async function enter<T>(
  parent: Scope,
  name: string,
  work: (ctx: Context) => Awaitable<T>,
  options: ScopeOptions | undefined,
): Promise<T> {
  checkRules("ctx.scope(name, work)", { name, work }, CALL_RULES);
  checkRules("ctx.scope()", options, { forgetOnError: is.flag, input: is.anything });
  const input = sealOptional(`The input of scope ${quote(name)}`, options?.input);
  const slot = takeSlot(parent, "s", name, input);
  const scope = parent.child(slot.segment);
  repeatThrow(parent, slot, scope);
  try {
    return await within(scope, () => work(new NodeContext(scope)));
  } catch (error) {
    // Being stopped or paused says nothing against its records.
    if (error instanceof Pause || !parent.active || (scope.stopped && !scope.failed)) throw error;
    if (options?.forgetOnError) note(scope, { type: "$forget" });
    noteThrow(parent, slot, scope, error);
    throw error;
  }
}
