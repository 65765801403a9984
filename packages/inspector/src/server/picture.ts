// Places a diagram's boxes and arrows, so that the page has only to draw them.
import dagre from "@dagrejs/dagre";
import { clip } from "@loopwright/base";
import type { Graph, GraphEdge, StoredRun } from "@loopwright/engine";
import { type Box, type Diagram, diagramOf, visitCounter } from "@loopwright/viz";
import stringWidth from "string-width";
import type { Picture, Point, Rectangle } from "../views.ts";

type Layout = Omit<Picture, "complete">;

const PADDING = 14;
const TITLE = 22;
const LOOP = 24;
const LETTER = 7.4;
const LONGEST_NAME = 28;

/** Draws one run, again and again as it grows. Each call reads only the steps that are new. */
export function pictureDrawer(): (run: StoredRun, graph: Graph | undefined) => Picture {
  const visitsOf = visitCounter();
  const routesTaken = new Map<string, GraphEdge & { to: [string] }>();
  let stepsRead = 0;

  /** A store holds no graph, so this makes one of the routes that the run took. */
  function graphTaken({ workflow, trace, next }: StoredRun): Graph {
    for (const { node, next, error } of trace.slice(stepsRead)) {
      const kind = error ? "error" : "static";
      routesTaken.set(JSON.stringify([node, next, kind]), { from: node, kind, to: [next] });
    }
    stepsRead = trace.length;
    const edges = [...routesTaken.values()];
    const names = new Set([...edges.flatMap(({ from, to }) => [from, ...to]), next]);
    names.delete("end");
    const nodes = [...names].map((name) => ({ name, kind: "node" as const }));
    return { name: workflow, start: trace[0]?.node ?? next, nodes, edges };
  }

  return (run, graph) => {
    const taken = graphTaken(run);
    const fits = graph && taken.nodes.every(({ name }) => graph.nodes.some((node) => node.name === name));
    const drawn = fits ? graph : taken;
    return { ...layOut(diagramOf(drawn, visitsOf(run, drawn.start))), complete: drawn === graph };
  };
}

function captionOf({ name, kind }: Box): string {
  const short = clip(name, LONGEST_NAME);
  return kind === "each" || kind === "parallel" ? `${short} · ${kind}` : short;
}

function wrap(label: string): string[] {
  return label.match(/\S.{0,23}(?=\s|$)|\S{1,24}/gu) ?? [];
}

const labelWidth = (lines: readonly string[]) => Math.max(0, ...lines.map((line) => stringWidth(line) * 6.2 + 8));

/** dagre leaves room beside a node for a route back to itself, but the points that it gives do not form a loop. */
function loopBeside({ x, y, width }: Rectangle, label: number): { points: Point[]; x: number; y: number } {
  const [side, far] = [x + width / 2, x + width / 2 + LOOP];
  const points = [
    { x: side, y: y - 6 },
    { x: far, y: y - 14 },
    { x: far, y: y + 16 },
    { x: side, y: y + 8 },
  ];
  return { points, x: far + 2 + label / 2, y };
}

function layOut({ boxes, arrows, hiddenArrow }: Diagram): Layout {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ ranksep: 26, nodesep: 24, edgesep: 18 });
  const insides = new Map(boxes.map((box) => [box, box.inside && layOut(box.inside)]));
  for (const [box, inside] of insides) {
    const marker = box.kind === "start" || box.kind === "end" || box.kind === "unknown";
    const width = Math.max(stringWidth(captionOf(box)) * LETTER + 28, marker ? 40 : 88, inside?.width ?? 0);
    graph.setNode(box.id, { width, height: inside ? inside.height + TITLE : marker ? 22 : 32 });
  }
  const labelled = arrows.map((arrow) => ({ ...arrow, lines: wrap(arrow.label) }));
  for (const [index, { from, to, lines }] of labelled.entries()) {
    const width = labelWidth(lines) + (from === to ? LOOP : 0);
    graph.setEdge(from, to, { width, height: lines.length * 14, labelpos: "c" }, String(index));
  }
  if (hiddenArrow) graph.setEdge(hiddenArrow.from, hiddenArrow.to, {});
  dagre.layout(graph);

  const { width = 0, height = 0 } = boxes.length ? graph.graph() : {};
  const layout: Layout = { width: width + 2 * PADDING, height: height + 2 * PADDING, boxes: [], arrows: [] };
  const place = (part: Omit<Layout, "width" | "height">, by: Point) => {
    const move = <P extends Point>(point: P): P => ({ ...point, x: point.x + by.x, y: point.y + by.y });
    layout.boxes.push(...part.boxes.map(move));
    layout.arrows.push(...part.arrows.map((a) => ({ ...a, points: a.points.map(move), middle: move(a.middle) })));
  };
  const margin = { x: PADDING, y: PADDING };
  for (const [box, inside] of insides) {
    const { inside: _, ...plain } = box;
    const { x, y, width, height } = graph.node(box.id);
    const rectangle = { x: x - width / 2, y: y - height / 2, width, height };
    place({ boxes: [{ ...plain, ...rectangle, group: !!inside, caption: captionOf(box) }], arrows: [] }, margin);
    if (inside) place(inside, { x: PADDING + x - inside.width / 2, y: PADDING + rectangle.y + TITLE });
  }
  for (const [index, arrow] of labelled.entries()) {
    const { from, to, lines } = arrow;
    const route = from === to ? loopBeside(graph.node(from), labelWidth(lines)) : graph.edge(from, to, String(index));
    const { points, x = 0, y = 0 } = route;
    place({ boxes: [], arrows: [{ ...arrow, points, middle: { x, y } }] }, margin);
  }
  return layout;
}
