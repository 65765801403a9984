// The share of answers that is taken, against how right they are, as a picture for the report's page.
import { html } from "hono/html";
import { curveOf, type Share } from "./automatic.ts";
import { percent } from "./summary.ts";
import type { Report } from "./types.ts";

const BOX = { left: 56, top: 16, width: 480, height: 220 };
const TICKS = [0, 0.25, 0.5, 0.75, 1];

export function plotOf(report: Report) {
  const points = curveOf(report);
  if (points.length === 0) return undefined;
  const passed =
    report.automatic?.share && report.cases.some(({ wouldAsk }) => wouldAsk) ? report.automatic : undefined;
  const least = points.reduce((low, { score }) => Math.min(low, score), Math.min(0.8, passed?.score ?? 1));
  // In steps of 20 points, so that each tick is a whole number.
  const lowest = Math.floor(least * 5) / 5;
  const x = (share: number) => Math.round(BOX.left + share * BOX.width);
  const y = (score: number) => Math.round(BOX.top + ((1 - score) / (1 - lowest)) * BOX.height);
  const at = ({ share, score }: Share) => `${x(share)},${y(score)}`;
  const whole = (share: number) => `${Math.round(share * 100)}%`;

  const ticks = TICKS.map((tick) => {
    const score = lowest + tick * (1 - lowest);
    return html`<path class="grid" d="M${x(0)},${y(score)}H${x(1)}"/>
<text x="${x(0) - 8}" y="${y(score) + 4}" text-anchor="end">${whole(score)}</text>
<text x="${x(tick)}" y="${y(lowest) + 20}" text-anchor="middle">${whole(tick)}</text>`;
  });
  return html`<figure>
<svg viewBox="0 0 570 290" role="img" aria-label="The score of the surest answers, against their share of all cases">
${ticks}
<text x="${x(0.5)}" y="${y(lowest) + 44}" text-anchor="middle">Share of cases, surest first</text>
<polyline points="${[...new Set(points.map(at))].join(" ")}"/>
${passed && html`<circle cx="${x(passed.share)}" cy="${y(passed.score)}" r="5"/>`}
</svg>
<figcaption>The score of the surest answers.${passed && ` The dot is what passes today: ${percent(passed.share)}, with a score of ${percent(passed.score)}.`}</figcaption>
</figure>`;
}
