// Checks what was passed to `workflow`, and puts it in the form that a run reads.

import {
  checkRules,
  is,
  isFields,
  type JsonObject,
  quote,
  required,
  showPath,
  showValue,
  suggest,
  WorkflowError,
} from "@loopwright/base";
import type { Context } from "../context/types.ts";
import { own } from "../state/json.ts";
import type { Mergers } from "../state/merge.ts";
import { findInheritedKey, findTransform, partsOf } from "../state/schema-parts.ts";
import { findRouteProblem } from "./routes.ts";
import type { AdmitContext, Policy, Schema } from "./types.ts";

export const END = "end";

export type AnyNode = (state: JsonObject, ctx: Context) => unknown;

/** A node with its edge and its policy. */
export interface NodeDefinition {
  readonly name: string;
  /** The `path` of its events in a run that is not nested. */
  readonly path: readonly string[];
  readonly work: AnyNode;
  /** A target, or the function that picks one. */
  readonly edge: string | ((state: JsonObject) => unknown);
  /** Where the edge may lead, when that is known. */
  readonly targets: readonly string[] | undefined;
  readonly policy: Policy<string>;
}

export interface Definition {
  readonly name: string;
  readonly version: string | number;
  readonly description: string | undefined;
  readonly input: readonly string[] | undefined;
  readonly output: readonly string[] | undefined;
  readonly state: Schema;
  readonly deps: Schema | undefined;
  readonly start: string;
  readonly nodes: ReadonlyMap<string, NodeDefinition>;
  readonly maxSteps: number;
  readonly merge: Mergers;
  readonly admit: ((input: unknown, context: AdmitContext) => unknown) | undefined;
  readonly migrate: ((state: JsonObject, from: string | number) => unknown) | undefined;
}

/** What the engine's own nodes are made of, for diagrams and for checking a stored run against today's code. */
export type NodeStructure =
  | { readonly kind: "each" }
  | { readonly kind: "parallel"; readonly branches: Readonly<Record<string, AnyNode>> }
  | { readonly kind: "workflow"; readonly definition: Definition };

export const structures = new WeakMap<object, NodeStructure>();

interface GivenOptions extends Partial<Omit<Definition, "nodes">> {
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
  description: is.text,
  input: is.keys,
  output: is.keys,
  deps: is.schema,
  maxSteps: is.limit,
  policies: is.object,
  merge: is.object,
  version: { wanted: "a number or a string", test: (value: unknown) => Number.isFinite(value) || is.text.test(value) },
  migrate: is.function,
  admit: is.function,
  about: is.object,
};
const POLICY_RULES = { maxAttempts: is.limit, backoffMs: is.delay, timeoutMs: is.delay, onError: is.text };
const EDGE_RULES = {
  to: required({ wanted: "a list of node names", test: (to) => Array.isArray(to) && to.length > 0 }),
  pick: required(is.function),
};

function invalid(options: GivenOptions, problem: string, node?: string): WorkflowError {
  return new WorkflowError("invalid_workflow", `Workflow ${quote(options.name)}: ${problem}`, { node });
}

export function define(given: unknown): Definition {
  checkRules("workflow()", given ?? null, WORKFLOW_RULES, "invalid_workflow");
  const options = given as GivenOptions;
  const { name, description, state, start, deps, migrate, admit, merge = {}, maxSteps = 100, version = 1 } = options;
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

  const nodes = new Map(names.map((node) => [node, readNode(options, node)]));
  const routeProblem = findRouteProblem(start, nodes, END);
  if (routeProblem) throw invalid(options, routeProblem.problem, routeProblem.node);
  const [input, output] = [options.input, options.output].map((keys) => keys && Object.freeze([...keys]));
  return { name, version, description, input, output, state, deps, start, nodes, maxSteps, merge, migrate, admit };
}

function checkState(options: GivenOptions): void {
  const parts = partsOf(options.state);
  if (parts.kind !== "object") throw invalid(options, `"state" must be a zod object, such as z.object({ … }).`);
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
  const named = { merge: Object.keys(options.merge ?? {}), input: options.input, output: options.output };
  for (const [option, keys] of Object.entries(named)) {
    const stray = keys?.find((key) => !parts.rest && !Object.hasOwn(parts.shape, key));
    if (stray === undefined) continue;
    const hint = suggest(stray, Object.keys(parts.shape));
    throw invalid(options, `${quote(option)} names ${quote(stray)}, which is not a key of the state. ${hint}`);
  }
  for (const [key, merger] of Object.entries(options.merge ?? {})) {
    if (typeof merger !== "function")
      throw invalid(options, `the merge of ${quote(key)} must be (base, values) => value.`);
  }
}

function readNode(options: GivenOptions, name: string): NodeDefinition {
  const refuse = (problem: string) => invalid(options, `node ${quote(name)} ${problem}`, name);
  const node = options.nodes[name];
  if (typeof node !== "function") throw refuse(`is ${showValue(node)}. A node is a function, (state, ctx) => update.`);

  const policy = own(options.policies ?? {}, name) ?? {};
  checkRules(`the policy of node ${quote(name)}`, policy, POLICY_RULES, "invalid_workflow");

  let edge = own(options.edges, name);
  let targets: unknown[] | undefined;
  if (edge === undefined) throw refuse(`has no edge. Add one to "edges", such as ${quote(name)}: "end".`);
  if (typeof edge === "string") targets = [edge];
  else if (isFields(edge)) {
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
  return { name, path: Object.freeze([name]), work: node, edge, targets, policy: { ...policy } } as NodeDefinition;
}
