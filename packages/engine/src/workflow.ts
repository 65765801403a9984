import type { AnyActorRef, AnyStateMachine } from "xstate";
import { type AnyNode, define, END, graphOf, makeups } from "./definition.ts";
import { WorkflowError } from "./errors.ts";
import type { Graph } from "./graph.ts";
import { type Into, updateInto } from "./into.ts";
import { checkRules, is, isObject, required } from "./options.ts";
import { call } from "./run/calls.ts";
import { NodeContext } from "./run/context.ts";
import { fitRun } from "./run/fit.ts";
import { fork } from "./run/fork.ts";
import { checkDeps, firstPosition, firstState, type Program, programs, STEP_RULES, STORED_RULES } from "./run/frame.ts";
import { compile } from "./run/machine.ts";
import { runNested } from "./run/nested.ts";
import { loadRun, resume } from "./run/resume.ts";
import { type Launch, runRoot } from "./run/root.ts";
import { toStream } from "./run/stream.ts";
import type { Frozen, JsonObject } from "./state/json.ts";
import { describeInput } from "./state/validate.ts";
import type { Store } from "./store/types.ts";
import type * as t from "./types.ts";
import { quote, suggest } from "./wording.ts";

export interface WorkflowOptions<S, Input, Name extends string, Target extends string, D, DepsInput, Literal> {
  name: string;
  /** A zod object that describes JSON data, with no transforms. */
  state: t.Schema<S, Input>;
  /** Types and checks `ctx.deps`. */
  deps?: t.Schema<D, DepsInput>;
  start: NoInfer<Name>;
  nodes: { readonly [K in Name]: t.InlineNode<S, D, Literal> };
  edges: Record<NoInfer<Name>, t.Edge<NoInfer<S>, Target>>;
  policies?: NoInfer<{ readonly [K in Name]?: t.Policy<Name | "end"> }>;
  /** The default is 100. */
  maxSteps?: number | undefined;
  /** How to combine a key that several parallel branches changed. `values` are their whole new values. */
  merge?: NoInfer<{ readonly [K in keyof S]?: (base: Frozen<S[K]>, values: Frozen<S[K]>[]) => Frozen<S[K]> }>;
  /** Stored runs of another version resume only through `migrate`. The default is 1. */
  version?: string | number | undefined;
  migrate?: (state: JsonObject, from: string | number) => unknown;
}

/** With no type arguments it stands for any workflow at all, and so has no `node`, which needs to know the state. */
export type Workflow<S = unknown, Input = unknown, Name extends string = string, D = object> = Runnable<
  S,
  Input,
  Name,
  D
> &
  (unknown extends S ? unknown : Nestable<S, Input>);

export interface Runnable<S, Input, Name extends string, D> {
  readonly name: string;
  readonly version: string | number;
  readonly graph: Graph;
  /** The JSON Schema of the input. */
  readonly stateSchema: JsonObject;
  /** `createActor(machine, { input })` ends with the final state as its output. */
  readonly machine: AnyStateMachine;
  run(input: Frozen<Input>, options?: t.RunOptions<D>): Promise<t.RunResult<S>>;
  /** Leaving the loop aborts the run. */
  stream(input: Frozen<Input>, options?: t.RunOptions<D>): t.RunStream<t.RunResult<S>>;
  /** Runs one node alone. */
  step(node: Name, state: Frozen<Input>, options?: t.StepOptions<D>): Promise<{ state: Frozen<S>; next: Name | "end" }>;
  resume(id: string, options: t.ResumeOptions<D>): Promise<t.RunResult<S>>;
  fork(id: string, options: t.ForkOptions<S, D>): Promise<t.RunResult<S>>;
  /** Rejects with `incompatible_run` if this code could not resume that run. It runs no node and writes nothing. */
  check(id: string, options: { store: Store }): Promise<void>;
}

export interface Nestable<S, Input> {
  /** This workflow as a node of another. `into` receives its final state. */
  node<Outer, OuterDeps = t.Deps>(options: {
    input: (state: Frozen<Outer>, ctx: t.Context<OuterDeps>) => t.Awaitable<Frozen<Input>>;
    into: NoInfer<Into<Outer, S>>;
  }): t.Node<Outer, OuterDeps>;
}

const A_RUN = {
  wanted: "the id or the result of a run",
  test: (run: unknown) => is.label.test(isObject(run) ? run.id : run),
};
const RUN_RULES = { ...STORED_RULES, id: is.label, ctx: is.object, follows: A_RUN, playback: is.object };
const RESUME_RULES = { ...STORED_RULES, answer: is.anything, answers: is.object, takeOver: is.flag };
const FORK_RULES = { ...STORED_RULES, id: is.label, after: required(is.count), edit: is.anything };
const NODE_RULES = {
  input: required(is.function),
  into: required({ wanted: "a key or a function", test: (into) => is.text.test(into) || is.function.test(into) }),
};

export function workflow<
  S extends object,
  Input,
  Name extends string,
  Target extends Name | "end",
  D = t.Deps,
  DepsInput = object,
  const Literal = unknown,
>(options: WorkflowOptions<S, Input, Name, Target, D, DepsInput, Literal>): Workflow<S, Input, Name, DepsInput> {
  const definition = define(options);
  const program: Program = { definition, ...compile(definition, launchOn) };

  function launch(input: unknown, options: t.RunOptions, start: string | undefined, more?: Partial<Launch>) {
    if (start !== undefined && start !== END && !definition.stops.has(start)) {
      const hint = suggest(String(start), [...definition.stops.keys()]);
      throw new WorkflowError(
        "invalid_input",
        `Workflow ${quote(definition.name)} has no node ${quote(String(start))}. ${hint}`,
      );
    }
    const position = firstPosition(definition, firstState(definition, input), start);
    position.error = options.playback?.error;
    return runRoot(program, { position, deps: checkDeps(definition, options.deps), options, ...more });
  }

  async function launchOn(input: unknown, actor: AnyActorRef): Promise<unknown> {
    return launch(input, {}, undefined, { actor });
  }

  async function run(input: unknown, options: t.RunOptions = {}) {
    checkRules("run()", options, RUN_RULES);
    if (options.ctx) {
      const outer = NodeContext.scopeOf(options.ctx);
      return call(outer, () => runNested(program, outer, input, options));
    }
    if (options.follows !== undefined) needStore(`"follows"`, options);
    return launch(input, options, options.playback?.start);
  }

  const made: Workflow<JsonObject> = {
    name: definition.name,
    version: definition.version,
    graph: graphOf(definition),
    get stateSchema() {
      return describeInput(definition.state);
    },
    machine: program.machine,
    run,
    stream: (input, options) => toStream(options, (hooks) => run(input, { ...options, ...hooks })),

    async step(node, input, options = {}) {
      checkRules("step()", options, STEP_RULES);
      const { state, trace } = await launch(input, options, node ?? "", { single: true });
      return { state, next: trace[0]?.next ?? END };
    },

    async resume(id, options) {
      checkRules("resume()", options, RESUME_RULES);
      needStore("resume()", options);
      return resume(program, await loadRun(options.store.backend, id), options);
    },

    async fork(id, options) {
      checkRules("fork()", options, FORK_RULES);
      needStore("fork()", options);
      return fork(program, id, options);
    },

    async check(id, options) {
      checkRules("check()", options, { store: is.store });
      needStore("check()", options);
      fitRun(definition, (await loadRun(options.store.backend, id)).memo);
    },

    node(options) {
      checkRules("node()", options, NODE_RULES, "invalid_workflow");
      const node: AnyNode = async (state, ctx) => {
        const result = await run(await options.input(state as never, ctx as never), { ctx });
        return updateInto(options.into as string, result.state);
      };
      makeups.set(node, { kind: "workflow", definition });
      return node as never;
    },
  };
  programs.set(made, program);
  return Object.freeze(made) as unknown as Workflow<S, Input, Name, DepsInput>;
}

function needStore(what: string, options: { store?: Store | undefined } | undefined): void {
  if (!options?.store) throw new WorkflowError("no_store", `${what} needs the "store" that holds the run.`);
}
