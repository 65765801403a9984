import { checkRules, invalid, is, rule } from "@loopwright/base";
import type { Graph } from "@loopwright/engine";
import { type Box, type Diagram, diagramOf } from "./diagram.ts";
import { type DrawnRun, visitsOf } from "./visits.ts";

const directions = ["TD", "TB", "LR", "BT", "RL"] as const;

export interface DiagramOptions {
  /** Marks the path that this run took, with its visit counts. */
  run?: DrawnRun | undefined;
  /** The default is "TD", top down. */
  direction?: (typeof directions)[number] | undefined;
}

// Each style sets its own text colour, so that it reads under both the light and the dark theme.
const styles = {
  visited: "fill:#dcfce7,stroke:#16a34a,color:#14532d",
  current: "fill:#fef3c7,stroke:#d97706,stroke-width:2px,color:#78350f",
  unknown: "stroke-dasharray:4 3",
};

export const DIAGRAM_RULES = {
  run: rule("a run's result, an error's `run`, or what `store.load(id)` gives", (run) =>
    Array.isArray(Object(run).trace),
  ),
  direction: is.oneOf(...directions),
};

/**
 * The workflow as a Mermaid flowchart.
 *
 * @example
 * ```ts
 * import type { Workflow } from "loopwright";
 * import { toMermaid } from "loopwright/viz";
 *
 * const print = (flow: Workflow) => console.log(toMermaid(flow, { direction: "LR" }));
 * ```
 */
export function toMermaid(workflow: { readonly graph: Graph }, options: DiagramOptions = {}): string {
  checkRules("toMermaid()", options, DIAGRAM_RULES);
  const { run, direction = "TD" } = options;
  if (!workflow?.graph) throw invalid("Only a workflow can be drawn. For an agent, pass its `workflow`.");

  const lines = [`flowchart ${direction}`];
  const classes: Record<keyof typeof styles, string[]> = { visited: [], current: [], unknown: [] };
  /** The visits of each link, in the order by which `linkStyle` numbers them. */
  const links: number[] = [];

  function write(diagram: Diagram, indent: string): void {
    for (const box of diagram.boxes) {
      if (box.inside) {
        lines.push(`${indent}subgraph ${box.id}["${caption(box)}"]`, `${indent}  direction ${inner(direction)}`);
        write(box.inside, `${indent}  `);
        lines.push(`${indent}end`);
      } else {
        lines.push(indent + box.id + shape(box));
      }
      if (box.kind === "unknown") classes.unknown.push(box.id);
      else if (box.current) classes.current.push(box.id);
      else if (box.visits) classes.visited.push(box.id);
    }
    const looping = new Set(diagram.arrows.filter(({ from, to }) => from === to).map(({ from }) => from));
    for (const arrow of diagram.arrows) {
      const label = [arrow.label && escaped(arrow.label), arrow.visits > 1 && `×${arrow.visits}`].filter(Boolean);
      // Mermaid puts a loop's label where the node's other labels go, unless their arrows are longer.
      const long = looping.has(arrow.from) && arrow.to !== arrow.from;
      const line = arrow.kind === "error" ? (long ? "-..->" : "-.->") : long ? "--->" : "-->";
      lines.push(`${indent}${arrow.from} ${line}${label.length ? `|"${label.join(" ")}"|` : ""} ${arrow.to}`);
      links.push(arrow.visits);
    }
    if (diagram.hiddenArrow) {
      lines.push(`${indent}${diagram.hiddenArrow.from} ~~~ ${diagram.hiddenArrow.to}`);
      links.push(0);
    }
  }
  write(diagramOf(workflow.graph, visitsOf(run, workflow.graph.start)), "  ");

  for (const name of ["visited", "current", "unknown"] as const) {
    if (classes[name].length) lines.push(`  classDef ${name} ${styles[name]}`, `  class ${classes[name]} ${name}`);
  }
  const taken = links.flatMap((visits, index) => (visits ? [index] : []));
  if (taken.length) lines.push(`  linkStyle ${taken} stroke:#16a34a,stroke-width:2.5px`);
  return `${lines.join("\n")}\n`;
}

/** Inside a subgraph, older versions of Mermaid know top down only as "TB". */
const inner = (direction: string) => (direction === "TD" ? "TB" : direction);

function caption({ name, kind, visits }: Box): string {
  const count = visits ? ` ×${visits}` : "";
  return `${escaped(name)}${kind === "parallel" ? " (parallel)" : ""}${count}`;
}

function shape(box: Box): string {
  if (box.kind === "start" || box.kind === "end") return `(["${box.name}"])`;
  if (box.kind === "unknown") return `("?<br>${escaped("declare the targets:")}<br>${escaped("{ to: [...], pick }")}")`;
  if (box.kind === "each") return `[["${caption(box)}<br>for each item"]]`;
  return `("${caption(box)}")`;
}

/**
 * Mermaid reads HTML, Markdown, maths, icons and even its own keywords inside quotes. So all ASCII but letters, digits
 * and harmless punctuation becomes an entity, as do list markers and the space in "direction TB".
 */
function escaped(text: string): string {
  const risky =
    /[^\w .,?!()='+/\u{a1}-\u{10ffff}-]|^[-+=]|(?<=^\d+)[.)]|(?<![a-z\d])_|_(?![a-z\d])|(?<=direction)\s/giu;
  const printable = text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ").trim();
  return printable.replace(risky, (character) => `#${character.codePointAt(0)};`) || "#160;";
}
