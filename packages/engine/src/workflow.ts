// `workflow()`: the public object. Each method checks its options and hands over to a file in run/.

import { checkRules, is, type JsonObject, quote, required, suggest, WorkflowError } from "@loopwright/base";
import type { AnyStateMachine } from "xstate";
import { makeCall } from "./context/calls.ts";
import { NodeContext } from "./context/context.ts";
import { currentContext } from "./context/library.ts";
import { ROOT_OPTIONS, runNested } from "./context/nested.ts";
import type { Context } from "./context/types.ts";
import { type AnyNode, define, END, structures } from "./graph/definition.ts";
import { type Graph, graphOf } from "./graph/graph.ts";
import { type Into, updateInto } from "./graph/into.ts";
import type { About, Awaitable, Deps, Node, WorkflowOptions } from "./graph/types.ts";
import { checkRun } from "./run/compatibility.ts";
import { fork } from "./run/fork.ts";
import { internalsOf } from "./run/internals.ts";
import { type Compiled, compile } from "./run/machine.ts";
import { resume } from "./run/resume.ts";
import { FORK_RULES, RESUME_RULES, RUN_RULES, STEP_RULES } from "./run/rules.ts";
import { admit, checkDeps, firstPosition, firstState } from "./run/run.ts";
import { type Start, startRun } from "./run/start.ts";
import { toStream } from "./run/stream.ts";
import type { ForkOptions, ResumeOptions, RunOptions, RunResult, RunStream, StepOptions } from "./run/types.ts";
import type { Frozen } from "./state/json.ts";
import { describeInput } from "./state/validate.ts";
import { keptWorkOf, loadRun } from "./store/read.ts";
import type { Store, StoredRun } from "./store/types.ts";

/** With no type arguments it stands for any workflow at all, and so has no `node`, which needs to know the state. */
export type Workflow<S = unknown, Input = unknown, Name extends string = string, D = object> = WorkflowMethods<
  S,
  Input,
  Name,
  D
> &
  (unknown extends S ? unknown : Nestable<S, Input>);

export interface WorkflowMethods<S, Input, Name extends string, D> {
  readonly name: string;
  readonly version: string | number;
  readonly description?: string | undefined;
  /** The keys that a caller from outside may set and see, if the workflow names them. */
  readonly input?: readonly string[] | undefined;
  readonly output?: readonly string[] | undefined;
  readonly graph: Graph;
  /** @internal What the package that made this workflow says of it. */
  readonly about?: About | undefined;
  /** The JSON Schema of the input. */
  readonly stateSchema: JsonObject;
  /** `createActor(machine, { input })` ends with the final state as its output. */
  readonly machine: AnyStateMachine;
  run(input: Frozen<Input>, options?: RunOptions<D>): Promise<RunResult<S>>;
  /** Leaving the loop aborts the run. */
  stream(input: Frozen<Input>, options?: RunOptions<D>): RunStream<RunResult<S>>;
  /** Runs one node alone. */
  step(node: Name, state: Frozen<Input>, options?: StepOptions<D>): Promise<{ state: Frozen<S>; next: Name | "end" }>;
  resume(id: string, options: ResumeOptions<D>): Promise<RunResult<S>>;
  fork(id: string, options: ForkOptions<S, D>): Promise<RunResult<S>>;
  /**
   * Rejects with `incompatible_run` if this code could not resume that run. It runs no node and writes nothing. Give
   * the run's id, or the run as the store has just loaded it, which spares reading it again.
   */
  check(run: string | StoredRun, options: { store: Store }): Promise<void>;
}

export interface Nestable<S, Input> {
  /** This workflow as a node of another. `into` receives its final state. */
  node<Outer, OuterDeps = Deps>(options: {
    input: (state: Frozen<Outer>, ctx: Context<OuterDeps>) => Awaitable<Frozen<Input>>;
    into: NoInfer<Into<Outer, S>>;
  }): Node<Outer, OuterDeps>;
}

const NODE_RULES = {
  input: required(is.function),
  into: required({ wanted: "a key or a function", test: (into) => is.text.test(into) || is.function.test(into) }),
};

/**
 * Checks a map of nodes and edges, and gives the workflow that runs it.
 *
 * @example
 * ```ts
 * import { workflow } from "loopwright";
 * import { z } from "zod";
 *
 * const countdown = workflow({
 *   name: "countdown",
 *   state: z.object({ n: z.number() }),
 *   start: "tick",
 *   nodes: { tick: (s) => ({ n: s.n - 1 }) },
 *   edges: { tick: (s) => (s.n > 0 ? "tick" : "end") },
 * });
 * const { state } = await countdown.run({ n: 3 });
 * ```
 */
export function workflow<
  S extends object,
  Input,
  Name extends string,
  Target extends Name | "end",
  D = Deps,
  DepsInput = object,
  const Literal = unknown,
>(options: WorkflowOptions<S, Input, Name, Target, D, DepsInput, Literal>): Workflow<S, Input, Name, DepsInput> {
  const definition = define(options);
  const compiled = compile(definition, async (input, signal, actorLink) =>
    start(await admit(definition, input, { signal }), { signal }, undefined, { actorLink }),
  );

  function start(input: unknown, options: RunOptions, node: string | undefined, more?: Partial<Start>) {
    if (node !== undefined && node !== END && !definition.nodes.has(node)) {
      const hint = suggest(String(node), [...definition.nodes.keys()]);
      const problem = `Workflow ${quote(definition.name)} has no node ${quote(String(node))}.`;
      throw new WorkflowError("invalid_input", `${problem} ${hint}`);
    }
    const position = firstPosition(definition, firstState(definition, input), node);
    position.error = internalsOf(options).playback?.error;
    return startRun(compiled, { position, deps: checkDeps(definition, options.deps), options, ...more });
  }

  async function run(given: unknown, givenOptions: RunOptions = {}): Promise<RunResult<JsonObject>> {
    checkRules("run()", givenOptions, RUN_RULES);
    const { playback } = internalsOf(givenOptions);
    const isOwnRun = ROOT_OPTIONS.some((option) => givenOptions[option] !== undefined);
    const ctx = givenOptions.ctx ?? (isOwnRun ? undefined : currentContext());
    const options = { ...givenOptions, ctx };
    const input = definition.admit && !playback ? await admit(definition, given, options) : given;
    if (ctx) {
      const outer = NodeContext.scopeOf(ctx);
      const nested = makeCall(outer, () => runNested(compiled, outer, input, options));
      if (!givenOptions.ctx) outer.adoptedRuns = [...(outer.adoptedRuns ?? []), nested];
      return nested;
    }
    if (options.follows !== undefined) needStore(`"follows"`, options);
    if (options.recoverable) needStore(`"recoverable"`, options);
    return start(input, options, playback?.start);
  }

  const made: Workflow<JsonObject> = {
    name: definition.name,
    version: definition.version,
    description: definition.description,
    input: definition.input,
    output: definition.output,
    about: options.about,
    graph: graphOf(definition),
    get stateSchema() {
      return describeInput(definition.state);
    },
    machine: compiled.machine,
    run,
    stream: (input, options) => toStream(options, (hooks) => run(input, { ...options, ...hooks })),

    async step(node, input, options = {}) {
      checkRules("step()", options, STEP_RULES);
      const admitted = await admit(definition, input, options);
      const { state, trace } = await start(admitted, options, node ?? "", { oneStep: true });
      return { state, next: trace[0]?.next ?? END };
    },

    async resume(id, options) {
      checkRules("resume()", options, RESUME_RULES);
      needStore("resume()", options);
      return resume(compiled, await loadRun(options.store.backend, id), options);
    },

    async fork(id, options) {
      checkRules("fork()", options, FORK_RULES);
      needStore("fork()", options);
      return fork(compiled, id, options);
    },

    async check(run, options) {
      checkRules("check()", options, { store: is.store });
      needStore("check()", options);
      checkRun(definition, await keptWorkOf(options.store.backend, run));
    },

    node(options) {
      checkRules("node()", options, NODE_RULES, "invalid_workflow");
      const node: AnyNode = async (state, ctx) => {
        const result = await run(await options.input(state as never, ctx as never), { ctx });
        return updateInto(options.into as string, result.state);
      };
      structures.set(node, { kind: "workflow", definition });
      return Object.assign(node, { options: { ...options, workflow: made } }) as never;
    },
  };
  compiledWorkflows.set(made, compiled);
  return Object.freeze(made) as unknown as Workflow<S, Input, Name, DepsInput>;
}

function needStore(what: string, options: { store?: Store | undefined } | undefined): void {
  if (!options?.store) throw new WorkflowError("no_store", `${what} needs the "store" that holds the run.`);
}

const compiledWorkflows = new WeakMap<object, Compiled>();

export function compiledOf(workflow: Workflow): Compiled {
  const compiled = compiledWorkflows.get(workflow);
  if (compiled) return compiled;
  throw new WorkflowError("invalid_input", "This needs what workflow() returned, from the same copy of Loopwright.");
}

export const definitionOf = (workflow: Workflow) => compiledOf(workflow).definition;
