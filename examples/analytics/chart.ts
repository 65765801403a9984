// Rows to an SVG chart, with Vega-Lite.
import type { TopLevelSpec } from "vega-lite";
import type { Row } from "./database.ts";

export type ChartType = "bar" | "line" | "pie";

/** The first column labels the points, and the second gives their values. */
export async function drawChart(type: ChartType, title: string, rows: readonly Row[]): Promise<string> {
  if (!rows[0]) throw new Error("The query gave no rows, so there is nothing to draw.");
  const [labels, amounts, extra] = Object.keys(rows[0]);
  // An object lists a key such as "1" first, whatever the order of the columns.
  if (!labels || !amounts || extra || /^\d+$/.test(labels)) {
    throw new Error("The query must give two named columns: a label, then a number.");
  }
  // Fixed field names, since Vega would read a column such as "count(u.id)" as a path.
  const values = rows.map((row, order) => ({ label: String(row[labels]), value: row[amounts], order }));
  if (values.some(({ value }) => typeof value !== "number" || (type === "pie" && value < 0))) {
    throw new Error(`Every value of "${amounts}" must be a number${type === "pie" ? " from 0" : ""}.`);
  }
  if (new Set(values.map(({ label }) => label)).size < values.length) {
    throw new Error(`A value of "${labels}" comes twice. Group by it.`);
  }

  const value = { field: "value", type: "quantitative", title: amounts } as const;
  const label = { field: "label", type: "nominal", title: labels, sort: null } as const;
  // On a line, dates get a time axis, so that a day with no row is not closed up.
  const dated = type === "line" && values.every((point) => /^\d{4}-\d\d-\d\d$/.test(point.label));
  const x = dated
    ? ({ ...label, type: "temporal", sort: "ascending", scale: { type: "utc" }, axis: { format: "%b %d" } } as const)
    : { ...label, axis: { labelAngle: values.length > 8 ? -45 : 0, labelOverlap: values.length > 40 } };
  const common = { title, data: { values }, height: 320, padding: 16, background: "white" };
  const spec: TopLevelSpec =
    type === "pie"
      ? { ...common, width: 320, mark: "arc", encoding: { theta: value, color: label, order: { field: "order" } } }
      : { ...common, width: 720, mark: { type, point: type === "line" }, encoding: { x, y: value } };

  const [{ compile }, { parse, View }] = await Promise.all([import("vega-lite"), import("vega")]);
  return new View(parse(compile(spec).spec), { renderer: "none" }).toSVG();
}
