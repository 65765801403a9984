// The share of answers that is taken, against how right they are, laid out for the report's page and the inspector.
import { curveOf, type Share } from "./automatic.ts";
import { percent, titleOf } from "./summary.ts";
import type { Report } from "./types.ts";

const BOX = { left: 56, top: 16, width: 480, height: 220 };
const TICKS = [0, 0.25, 0.5, 0.75, 1];

/** The parts of an SVG picture. */
export interface PlotLayout {
  viewBox: string;
  /** The data of a path. */
  grid: string;
  labels: { text: string; x: number; y: number; anchor: "middle" | "end" }[];
  /** One for each report whose answers differ in confidence. The dot is what passes with no person. */
  lines: { title: string; points: string; dot: { x: number; y: number; caption: string } | undefined }[];
}

export function plotLayout(reports: readonly Report[]): PlotLayout | undefined {
  const curves = reports.flatMap((report) => {
    const points = curveOf(report);
    const passed =
      report.automatic?.share && report.cases.some(({ wouldAsk }) => wouldAsk) ? report.automatic : undefined;
    return points.length > 0 ? { title: titleOf(report), points, passed } : [];
  });
  if (curves.length === 0) return undefined;
  const drawn = curves.flatMap(({ points, passed }) => points.concat(passed ?? []));
  const least = drawn.reduce((low, { score }) => Math.min(low, score), 0.8);
  // In steps of 20 points, so that each tick is a whole number.
  const lowest = Math.floor(least * 5) / 5;
  const x = (share: number) => Math.round(BOX.left + share * BOX.width);
  const y = (score: number) => Math.round(BOX.top + ((1 - score) / (1 - lowest)) * BOX.height);
  const at = ({ share, score }: Share) => `${x(share)},${y(score)}`;
  const whole = (share: number) => `${Math.round(share * 100)}%`;
  const scores = TICKS.map((tick) => lowest + tick * (1 - lowest));

  return {
    viewBox: "0 0 570 290",
    grid: scores.map((score) => `M${x(0)},${y(score)}H${x(1)}`).join(""),
    labels: [
      ...scores.map((score) => ({ text: whole(score), x: x(0) - 8, y: y(score) + 4, anchor: "end" as const })),
      ...TICKS.map((share) => ({ text: whole(share), x: x(share), y: y(lowest) + 20, anchor: "middle" as const })),
      { text: "Share of cases, surest first", x: x(0.5), y: y(lowest) + 44, anchor: "middle" },
    ],
    lines: curves.map(({ title, points, passed }) => ({
      title,
      points: [...new Set(points.map(at))].join(" "),
      dot: passed && {
        x: x(passed.share),
        y: y(passed.score),
        caption: `The dot is what passes today: ${percent(passed.share)}, with a score of ${percent(passed.score)}.`,
      },
    })),
  };
}
