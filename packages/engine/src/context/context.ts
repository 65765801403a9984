// The `ctx` that a node receives. To add a method, declare it in types.ts, write it in a file of its own beside
// record.ts, and add a getter here.

import { checkRules, is, isFields, quote, redactError, type WorkflowError } from "@loopwright/base";
import { describeThrown } from "../errors/thrown.ts";
import type { Awaitable, Deps } from "../graph/types.ts";
import { count, tightestBudget } from "../run/budget.ts";
import { emit } from "../run/emit.ts";
import { keyFormatOf } from "../run/key-format.ts";
import type { Usage } from "../run/types.ts";
import { toKeptJson } from "../state/json.ts";
import { ask, canAsk } from "./ask.ts";
import { makeCall, openCall } from "./calls.ts";
import { startChain } from "./chains.ts";
import { currentRecord, runAs } from "./current.ts";
import { CALL_RULES, record } from "./record.ts";
import { note, Pause, runInScope, type Scope } from "./scope.ts";
import { keepThrow, rememberThrow, replayThrow, throwIfLaterCallWasKept } from "./throws.ts";
import type { AskOptions, Context, ScopeOptions, WaitOptions } from "./types.ts";
import { sleep, waitFor } from "./wait.ts";

/** One is made for each step, so it holds only its scope. Each member is a getter, which lets a node destructure it. */
export class NodeContext implements Context {
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  static scopeOf(ctx: unknown): Scope {
    if (isFields(ctx) && #scope in ctx) return ctx.#scope;
    throw new TypeError("This needs the very ctx that the node was given, from the same copy of Loopwright.");
  }

  get signal(): AbortSignal {
    return this.#scope.signal;
  }

  get deps(): Deps {
    return this.#scope.run.deps;
  }

  get runId(): string {
    return this.#scope.run.root.id;
  }

  get user(): string | undefined {
    return this.#scope.run.root.user;
  }

  get error(): WorkflowError | undefined {
    return this.#scope.run.error;
  }

  get canAsk(): boolean {
    return canAsk(this.#scope);
  }

  get budget(): Usage {
    return tightestBudget(this.#scope.run);
  }

  get keyFormat(): 1 | 2 | 3 {
    return keyFormatOf(this.#scope.run);
  }

  get emit(): Context["emit"] {
    return (event, options) => emitCustom(this.#scope, event, options);
  }

  get count(): Context["count"] {
    return (usage) => count(this.#scope, usage);
  }

  get record(): Context["record"] {
    const scope = this.#scope;
    return (name, work, options) => makeCall(scope, () => record(scope, name, work, options), true) as Promise<never>;
  }

  get scope(): Context["scope"] {
    const scope = this.#scope;
    return (name, work, options) => makeCall(scope, () => enterScope(scope, name, work, options));
  }

  get ask(): Context["ask"] {
    const scope = this.#scope;
    return <T>(name: string, question: AskOptions<T>) =>
      makeCall(scope, () => ask(scope, name, question)) as Promise<T>;
  }

  get sleep(): Context["sleep"] {
    const scope = this.#scope;
    return (name, time) => makeCall(scope, () => sleep(scope, name, time));
  }

  get waitFor(): Context["waitFor"] {
    const scope = this.#scope;
    return <T>(name: string, options: WaitOptions<T>) =>
      makeCall(scope, () => waitFor(scope, name, options)) as Promise<T>;
  }
}

/** Runs a user's code, such as a node, a branch or an item, in its scope and with its `ctx`. */
export function runWithContext<T>(scope: Scope, work: (ctx: Context) => Awaitable<T>): Promise<T> {
  const start = () => startChain(scope, () => work(new NodeContext(scope)));
  return runInScope(scope, () => runAs({ scope, record: currentRecord() }, start) as Promise<T>);
}

/** A run is rebuilt from these events, so no other may pass for one. A new name here would break users who send it. */
const RESERVED_EVENTS = /^((run|nested)\.(start|end)|node\.(start|retry|end|progress)|question|answer)$/;
const ENVELOPE = ["runId", "seq", "time", "path", "scope"];

function emitCustom(scope: Scope, event: unknown, options: unknown): void {
  if (!isFields(event) || typeof event.type !== "string") throw new TypeError("ctx.emit takes { type, … }.");
  const { type } = event;
  if (RESERVED_EVENTS.test(type)) throw new TypeError(`${quote(type)} is the engine's event. Choose another type.`);
  const taken = ENVELOPE.find((field) => event[field] !== undefined);
  if (taken) throw new TypeError(`Every event has its own ${quote(taken)}. Rename that field of ${quote(type)}.`);
  // `events.forEach(ctx.emit)` passes an index.
  const given = isFields(options) ? options : undefined;
  if (given) checkRules("ctx.emit()", given, { store: is.flag, whileStopping: is.flag });

  const frozen = toKeptJson(`Event ${quote(type)}`, event) as { type: string };
  if (scope.active || given?.whileStopping)
    emit(scope, frozen, (given?.store as boolean | undefined) ?? !type.endsWith(".delta"));
}

async function enterScope<T>(
  parent: Scope,
  name: string,
  work: (ctx: Context) => Awaitable<T>,
  options: ScopeOptions | undefined,
): Promise<T> {
  checkRules("ctx.scope(name, work)", { name, work }, CALL_RULES);
  checkRules("ctx.scope()", options, { forgetOnError: is.flag, input: is.anything, variant: is.text });
  const input = toKeptJson(`The input of scope ${quote(name)}`, options?.input);
  const call = openCall(parent, "scope", name, input, options?.variant);
  const { scope } = call;
  const thrown = replayThrow(call) ?? throwIfLaterCallWasKept(call);
  if (thrown) return thrown;
  try {
    return await runWithContext(scope, work);
  } catch (error) {
    // Being stopped or paused is no failure of the scope's own.
    if (error instanceof Pause || !parent.active || (scope.stopped && !scope.failed)) throw error;
    if (options?.forgetOnError) note(scope, { type: "$forget" });
    // Running such a scope again would redo work. Any other reaches the same throw from what is kept inside it.
    if (options?.forgetOnError || scope.cutOffWork) return keepThrow(call, error);
    rememberThrow(call, describeThrown(redactError(error, scope.run.deps)));
    throw error;
  }
}
