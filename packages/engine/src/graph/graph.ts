import { toFrozenJson } from "../state/json.ts";
import { type AnyNode, type Definition, structures } from "./definition.ts";

/** A workflow's shape, as plain data. */
export interface Graph {
  readonly name: string;
  readonly start: string;
  readonly nodes: readonly GraphNode[];
  /** One for each node, then one for each `onError`. */
  readonly edges: readonly GraphEdge[];
}

export type GraphNode = { readonly name: string } & (
  | { readonly kind: "node" | "each" }
  | { readonly kind: "parallel"; readonly branches: readonly GraphNode[] }
  | { readonly kind: "workflow"; readonly graph: Graph }
);

export type GraphEdge = { readonly from: string } & (
  | { readonly kind: "static" | "error"; readonly to: readonly [string] }
  /** `to` is present when the targets were declared. `source` is the text of the function. */
  | { readonly kind: "computed"; readonly to?: readonly string[]; readonly source: string }
);

export function graphOf({ name, start, nodes }: Definition): Graph {
  const all = [...nodes.values()];
  const edges = all.map(({ name: from, edge, targets }): GraphEdge => {
    if (typeof edge === "string") return { from, kind: "static", to: [edge] };
    return { from, kind: "computed", to: targets, source: Function.prototype.toString.call(edge) };
  });
  for (const { name: from, policy } of all) {
    if (policy.onError !== undefined) edges.push({ from, kind: "error", to: [policy.onError] });
  }
  return toFrozenJson({
    name,
    start,
    nodes: all.map(({ name, work }) => graphNode(name, work)),
    edges,
  }) as unknown as Graph;
}

function graphNode(name: string, node: AnyNode): GraphNode {
  const structure = structures.get(node);
  if (structure?.kind === "workflow") return { name, kind: "workflow", graph: graphOf(structure.definition) };
  if (structure?.kind !== "parallel") return { name, kind: structure?.kind ?? "node" };
  return { name, kind: "parallel", branches: Object.entries(structure.branches).map((branch) => graphNode(...branch)) };
}
