// A workflow as boxes and arrows. Mermaid text and the inspector's picture are both drawn from this.
import { clip } from "@loopwright/base";
import type { Graph, GraphEdge, GraphNode } from "@loopwright/engine";
import { returnsOf } from "./returns.ts";
import type { Visits } from "./visits.ts";

export interface Box {
  /** Generated, and unique in the whole diagram, since a name can be any text. */
  readonly id: string;
  readonly name: string;
  readonly kind: GraphNode["kind"] | "start" | "end" | "unknown";
  readonly path: readonly string[];
  readonly visits: number;
  /** The run is here now, or stopped here. */
  readonly current: boolean;
  /** The branches of a `parallel`, or a nested workflow. */
  readonly inside?: Diagram;
}

export interface Arrow {
  readonly from: string;
  readonly to: string;
  readonly label: string;
  readonly kind: GraphEdge["kind"];
  readonly visits: number;
}

export interface Diagram {
  readonly boxes: readonly Box[];
  readonly arrows: readonly Arrow[];
  /** When no known route reaches the end marker, this invisible arrow places it after the last box. */
  readonly hiddenArrow?: { readonly from: string; readonly to: string };
}

interface Route {
  to: string | undefined;
  label: string;
}

const LONGEST_LABEL = 90;

export function diagramOf(graph: Graph, visits: Visits): Diagram {
  let count = 0;
  // Mermaid lays a cycle out from whichever node comes first among an object's keys, and it adds subgraphs first.
  // JavaScript lists integer keys before all others, so an integer id puts the start marker at the top.
  const newId = (kind: Box["kind"]) => `${kind === "start" ? "" : "n"}${++count}`;

  function boxOf(node: GraphNode, outer: readonly string[], finished = 0): Box {
    const path = [...outer, node.name];
    const seen = visits.at(path);
    const box = {
      ...seen,
      id: newId(node.kind),
      name: node.name,
      kind: node.kind,
      path,
      visits: Math.max(seen.visits, finished),
    };
    if (node.kind === "workflow") return { ...box, inside: draw(node.graph, path) };
    if (node.kind !== "parallel") return box;
    // A branch is no step, so the trace does not count it. It has run whenever its node has finished.
    const times = Math.max(finished, visits.finished(path));
    const boxes = node.branches.map((branch) => boxOf(branch, path, times));
    return { ...box, inside: { boxes, arrows: [] } };
  }

  function draw({ start, nodes, edges }: Graph, path: readonly string[]): Diagram {
    const marker = (kind: Box["kind"], name: string, visits: number): Box => {
      return { id: newId(kind), name, kind, path, visits, current: false };
    };
    const entry = marker("start", "start", visits.started(path));
    const boxes = [entry, ...nodes.map((node) => boxOf(node, path))];
    const exit = marker("end", "end", 0);
    const ids = new Map([...boxes.slice(1), exit].map((box) => [box.name, box.id]));
    const arrows: Arrow[] = [];
    arrows.push({ from: entry.id, to: ids.get(start) ?? exit.id, label: "", kind: "static", visits: entry.visits });

    for (const edge of edges) {
      const taken = visits.leaving(path, edge);
      for (const { to, label } of routesOf(edge, ids, [...taken.keys()])) {
        const unknown = to === undefined ? marker("unknown", "?", 0) : undefined;
        if (unknown) boxes.push(unknown);
        arrows.push({
          from: ids.get(edge.from) ?? entry.id,
          to: unknown?.id ?? ids.get(to ?? "end") ?? exit.id,
          label: clip(label, LONGEST_LABEL),
          kind: edge.kind,
          visits: to === undefined ? 0 : (taken.get(to) ?? 0),
        });
      }
    }
    const ends = arrows.reduce((sum, arrow) => sum + (arrow.to === exit.id ? arrow.visits : 0), 0);
    const last = arrows.some((arrow) => arrow.to === exit.id) ? undefined : boxes.at(-1);
    const hiddenArrow = last && { from: last.id, to: exit.id };
    return { boxes: [...boxes, { ...exit, visits: ends }], arrows, ...(hiddenArrow && { hiddenArrow }) };
  }

  return draw(graph, []);
}

function routesOf(edge: GraphEdge, names: ReadonlyMap<string, string>, taken: readonly string[]): Route[] {
  if (edge.kind !== "computed") return [{ to: edge.to[0], label: edge.kind === "error" ? "on error" : "" }];
  const conditions = new Map<string | undefined, string[]>(edge.to?.map((to) => [to, []]));
  for (const { target, when } of returnsOf(edge.source)) {
    const to = target !== undefined && names.has(target) ? target : undefined;
    if (edge.to && !conditions.has(to)) continue;
    conditions.set(to, [...(conditions.get(to) ?? []), when]);
  }
  if (conditions.size === 0) conditions.set(undefined, []);
  // Where a target cannot be read from the source, the routes that the run took are drawn too.
  if (conditions.has(undefined)) {
    for (const to of taken) if (names.has(to) && !conditions.has(to)) conditions.set(to, []);
  }
  return [...conditions].map(([to, whens]) => ({
    to,
    label: whens.includes("") ? "" : [...new Set(whens)].join(", or "),
  }));
}
