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
