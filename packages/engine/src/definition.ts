// Checks what was passed to `workflow`, and puts it in the form that the driver reads.
import { WorkflowError } from "./errors.ts";
import type { Graph, GraphEdge, GraphNode } from "./graph.ts";
import { checkRules, is, isObject, required } from "./options.ts";
import { type JsonObject, own, seal } from "./state/json.ts";
import type { Mergers } from "./state/merge.ts";
import { findInheritedKey, findTransform, outlineOf } from "./state/outline.ts";
import type { Context, Policy, Schema } from "./types.ts";
import { quote, showPath, showValue, suggest } from "./wording.ts";

export const END = "end";

export type AnyNode = (state: JsonObject, ctx: Context) => unknown;

export interface Stop {
  readonly name: string;
  readonly node: AnyNode;
  /** A target, or the function that picks one. */
  readonly edge: string | ((state: JsonObject) => unknown);
  /** Where the edge may lead, when that is known. */
  readonly targets: readonly string[] | undefined;
  readonly policy: Policy<string>;
}

export interface Definition {
  readonly name: string;
  readonly version: string | number;
  readonly state: Schema;
  readonly deps: Schema | undefined;
  readonly start: string;
  readonly stops: ReadonlyMap<string, Stop>;
  readonly maxSteps: number;
  readonly merge: Mergers;
  readonly migrate: ((state: JsonObject, from: string | number) => unknown) | undefined;
}

/** What the engine's own nodes are made of, for diagrams and for checking a stored run against today's code. */
export type Makeup =
  | { readonly kind: "each" }
  | { readonly kind: "parallel"; readonly branches: Readonly<Record<string, AnyNode>> }
  | { readonly kind: "workflow"; readonly definition: Definition };

export const makeups = new WeakMap<object, Makeup>();

interface Options extends Partial<Omit<Definition, "stops">> {
  name: string;
  state: Schema;
  start: string;
  nodes: Record<string, unknown>;
  edges: Record<string, unknown>;
  policies?: Record<string, Policy<string>>;
}

const WORKFLOW_RULES = {
  name: required(is.label),
  state: required(is.schema),
  start: required(is.text),
  nodes: required(is.object),
  edges: required(is.object),
  deps: is.schema,
  maxSteps: is.limit,
  policies: is.object,
  merge: is.object,
  version: { wanted: "a number or a string", test: (value: unknown) => Number.isFinite(value) || is.text.test(value) },
  migrate: is.function,
};
const POLICY_RULES = { maxAttempts: is.limit, backoffMs: is.delay, timeoutMs: is.delay, onError: is.text };
const EDGE_RULES = {
  to: required({ wanted: "a list of node names", test: (to) => Array.isArray(to) && to.length > 0 }),
  pick: required(is.function),
};

function invalid(options: Options, problem: string, node?: string): WorkflowError {
  return new WorkflowError("invalid_workflow", `Workflow ${quote(options.name)}: ${problem}`, { node });
}

export function define(given: unknown): Definition {
  checkRules("workflow()", given ?? null, WORKFLOW_RULES, "invalid_workflow");
  const options = given as Options;
  const { name, state, start, deps, migrate, merge = {}, maxSteps = 100, version = 1 } = options;
  checkState(options);

  const names = Object.keys(options.nodes);
  if (names.includes(END)) throw invalid(options, `"end" is reserved, so no node can have that name. Rename it.`, END);
  const mentioned = {
    start: [start],
    edges: Object.keys(options.edges),
    policies: Object.keys(options.policies ?? {}),
  };
  for (const [option, keys] of Object.entries(mentioned)) {
    const stray = keys.find((key) => !Object.hasOwn(options.nodes, key));
    if (stray === undefined) continue;
    throw invalid(options, `${quote(option)} names ${quote(stray)}, which is not a node. ${suggest(stray, names)}`);
  }

  const stops = new Map(names.map((node) => [node, readStop(options, node)]));
  checkRoutes(options, stops);
  return { name, version, state, deps, start, stops, maxSteps, merge, migrate };
}

function checkState(options: Options): void {
  const outline = outlineOf(options.state);
  if (outline.kind !== "object") throw invalid(options, `"state" must be a zod object, such as z.object({ … }).`);
  const transform = findTransform(options.state);
  if (transform) {
    const problem = `${showPath(["state", ...transform])} has a transform, which would run again on stored state.`;
    throw invalid(options, `${problem} Convert the value in a node instead.`);
  }
  const inherited = findInheritedKey(options.state);
  if (inherited) {
    const problem = `${showPath(["state", ...inherited])} may be left out, but every object inherits a key of that name.`;
    throw invalid(options, `${problem} Rename it, or make it required (it may be nullable).`);
  }
  for (const [key, merger] of Object.entries(options.merge ?? {})) {
    if (!outline.rest && !Object.hasOwn(outline.shape, key)) {
      const hint = suggest(key, Object.keys(outline.shape));
      throw invalid(options, `"merge" names ${quote(key)}, which is not a key of the state. ${hint}`);
    }
    if (typeof merger !== "function")
      throw invalid(options, `the merge of ${quote(key)} must be (base, values) => value.`);
  }
}

function readStop(options: Options, name: string): Stop {
  const refuse = (problem: string) => invalid(options, `node ${quote(name)} ${problem}`, name);
  const node = options.nodes[name];
  if (typeof node !== "function") throw refuse(`is ${showValue(node)}. A node is a function, (state, ctx) => update.`);

  const policy = own(options.policies ?? {}, name) ?? {};
  checkRules(`the policy of node ${quote(name)}`, policy, POLICY_RULES, "invalid_workflow");

  let edge = own(options.edges, name);
  let targets: unknown[] | undefined;
  if (edge === undefined) throw refuse(`has no edge. Add one to "edges", such as ${quote(name)}: "end".`);
  if (typeof edge === "string") targets = [edge];
  else if (isObject(edge)) {
    checkRules(`the edge of node ${quote(name)}`, edge, EDGE_RULES, "invalid_workflow");
    [targets, edge] = [[...new Set(edge.to as unknown[])], edge.pick];
  } else if (typeof edge !== "function") {
    const forms = `Give a name, a function or { to, pick }. To run nodes side by side, use parallel().`;
    throw refuse(`has ${showValue(edge)} for its edge. ${forms}`);
  }

  for (const target of [...(targets ?? []), policy.onError ?? END]) {
    if (typeof target === "string" && (target === END || Object.hasOwn(options.nodes, target))) continue;
    const hint = suggest(String(target), [...Object.keys(options.nodes), END]);
    throw refuse(`leads to ${showValue(target)}, which is not a node. ${hint}`);
  }
  return { name, node, edge, targets, policy: { ...policy } } as Stop;
}

/** A bare function may lead anywhere, so only what is certain is refused. */
function checkRoutes(options: Options, stops: ReadonlyMap<string, Stop>): void {
  const exitsOf = ({ targets, policy }: Stop) => [...(targets ?? [END]), policy.onError ?? []].flat();

  // A Set's loop also visits what is added during it.
  const reached = new Set([options.start]);
  for (const name of reached) for (const exit of exitsOf(stops.get(name) as Stop)) if (exit !== END) reached.add(exit);
  const lost = [...stops.keys()].find((name) => !reached.has(name));
  if (lost !== undefined && [...reached].every((name) => stops.get(name)?.targets)) {
    throw invalid(options, `no edge leads from the start to node ${quote(lost)}. Add one, or remove the node.`, lost);
  }

  const sources = new Map([...stops.keys(), END].map((name) => [name, [] as string[]]));
  for (const stop of stops.values()) for (const exit of exitsOf(stop)) sources.get(exit)?.push(stop.name);
  const ending = new Set([END]);
  for (const name of ending) for (const source of sources.get(name) ?? []) ending.add(source);
  const trap = [...stops.keys()].find((name) => !ending.has(name));
  if (trap !== undefined) {
    throw invalid(
      options,
      `no way leads from node ${quote(trap)} to "end". Give its loop an edge that can leave.`,
      trap,
    );
  }
}

export function graphOf({ name, start, stops }: Definition): Graph {
  const all = [...stops.values()];
  const edges = all.map(({ name: from, edge, targets }): GraphEdge => {
    if (typeof edge === "string") return { from, kind: "static", to: [edge] };
    return { from, kind: "computed", to: targets, source: Function.prototype.toString.call(edge) };
  });
  for (const { name: from, policy } of all) {
    if (policy.onError !== undefined) edges.push({ from, kind: "error", to: [policy.onError] });
  }
  return seal({ name, start, nodes: all.map((stop) => graphNode(stop.name, stop.node)), edges }) as unknown as Graph;
}

function graphNode(name: string, node: AnyNode): GraphNode {
  const makeup = makeups.get(node);
  if (makeup?.kind === "workflow") return { name, kind: "workflow", graph: graphOf(makeup.definition) };
  if (makeup?.kind !== "parallel") return { name, kind: makeup?.kind ?? "node" };
  return { name, kind: "parallel", branches: Object.entries(makeup.branches).map((branch) => graphNode(...branch)) };
}
