// Reports as one page with no script and nothing to fetch. Every value passes through `html`, which escapes it.

import { isEqual, type Json, type JsonObject, leavesOf, valueAt } from "@loopwright/base";
import { html, raw } from "hono/html";
import { confusionsOf } from "./automatic.ts";
import { type ChangedCase, changeOf } from "./changes.ts";
import type { Comparison } from "./compare.ts";
import { plotLayout } from "./plot.ts";
import { comparisonOf, isWrong, percent, showValue, summaryTable, titleOf } from "./summary.ts";
import type { CaseResult, Report } from "./types.ts";

type Leaf = [path: readonly string[], value: Json];

const STYLE = `
:root { color-scheme: light dark; --line: #8884; --good: light-dark(#16703a, #6fd695); --bad: light-dark(#b3261e, #ff9c94); }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; } h2 { margin-top: 2.5rem; }
table { border-collapse: collapse; margin: 1rem 0; }
th, td { padding: .4rem .8rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
.summary td, .summary thead th { text-align: right; font-variant-numeric: tabular-nums; }
.summary tbody th { font-weight: normal; white-space: pre; }
.summary tbody tr:first-child > * { font-weight: bold; font-size: 1.15rem; }
.cases { width: 100%; table-layout: fixed; } .cases th:nth-child(-n + 2) { width: 4.5rem; }
.value { white-space: pre-wrap; overflow-wrap: anywhere; max-height: 14rem; overflow-y: auto; }
.name, small { opacity: .7; } .good { color: var(--good); } .bad { color: var(--bad); }
figure { margin: 1rem 0; max-width: 40rem; } figcaption { opacity: .7; }
svg text { fill: currentColor; font-size: 12px; } .grid { stroke: var(--line); }
polyline { fill: none; stroke: currentColor; stroke-width: 2; } circle { fill: var(--good); }
summary { cursor: pointer; font-weight: 600; }
`;

export function toHtml(reports: readonly Report[], baselines: readonly Report[]): string {
  const [first] = reports as [Report];
  const [header = [], ...rows] = summaryTable(reports);
  const comparisons = reports.map((report) => comparisonOf(report, reports, baselines));
  return String(html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Evaluation of ${first.workflow}</title>
<style>${raw(STYLE)}</style>
<h1>Evaluation of ${first.workflow}</h1>
<small>${first.cases.length} cases, ${new Date(first.createdAt).toUTCString()}</small>
${reports.map(({ stopped }) => stopped && html`<p class="bad">Stopped early, so the score is too low. ${stopped.message}</p>`)}
<table class="summary">
<thead><tr>${header.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${rows.map(([label, ...figures]) => html`<tr><th scope="row">${label}</th>${figures.map((figure) => html`<td>${figure}</td>`)}</tr>`)}</tbody>
</table>
${comparisons.map((comparison) => comparison && html`<p>${comparison.verdict}</p>`)}
${reports.map((report, index) => section(report, comparisons[index]))}
</html>
`);
}

function section(report: Report, { better = [], worse = [] }: Partial<Comparison<JsonObject>> = {}) {
  return html`<h2>${titleOf(report)}</h2>
${plot(report)}
${confusionTable(report)}
${caseTable("Worse than before", ["Before", "Now"], worse.map(changeOf).map(changeRow), true)}
${caseTable("Better than before", ["Before", "Now"], better.map(changeOf).map(changeRow), false)}
${caseTable("Wrong cases", ["Got"], report.cases.filter(isWrong).map(caseRow), true) ?? html`<p>No case is wrong.</p>`}`;
}

function plot(report: Report) {
  const { viewBox, grid, labels = [], lines: [line] = [] } = plotLayout([report]) ?? {};
  if (!line) return undefined;
  return html`<figure>
<svg viewBox="${viewBox}" role="img" aria-label="The score of the surest answers, against their share of all cases">
<path class="grid" d="${grid}"/>
${labels.map(({ text, x, y, anchor }) => html`<text x="${x}" y="${y}" text-anchor="${anchor}">${text}</text>`)}
<polyline points="${line.points}"/>
${line.dot && html`<circle cx="${line.dot.x}" cy="${line.dot.y}" r="5"/>`}
</svg>
<figcaption>The score of the surest answers. ${line.dot?.caption}</figcaption>
</figure>`;
}

function confusionTable(report: Report) {
  const rows = confusionsOf(report).map(
    ({ count, path, expected, got }) =>
      html`<tr><td>${count}</td><td>${values([[[path], expected]], "good")}</td><td>${values([[[path], got]], "bad")}</td></tr>`,
  );
  if (rows.length === 0) return undefined;
  return html`<details open><summary>Commonest confusions</summary>
<table><thead><tr><th>Cases</th><th>Expected</th><th>Got</th></tr></thead><tbody>${rows}</tbody></table></details>`;
}

function caseTable(title: string, answers: readonly string[], rows: readonly unknown[], isOpen: boolean) {
  if (rows.length === 0) return undefined;
  return html`<details ${isOpen ? "open" : ""}><summary>${title} (${rows.length})</summary>
<table class="cases">
<thead><tr>${["Case", "Score", "Input", "Expected", ...answers].map((name) => html`<th>${name}</th>`)}</tr></thead>
<tbody>${rows}</tbody>
</table></details>`;
}

function changeRow(change: ChangedCase) {
  const wanted = change.values.flatMap(({ path, expected }): Leaf[] =>
    expected === undefined ? [] : [[[path], expected]],
  );
  const answers = (["before", "after"] as const).map((side) => {
    const { note, runId } = change[side];
    const given = change.values.map((one) => values([[[one.path], one[side].value]], one[side].isWrong ? "bad" : ""));
    return html`<td>${given}${note && html`<div class="value"><i>${note}</i></div>`}${runId && html`<small class="value">${runId}</small>`}</td>`;
  });
  return html`<tr>
<td>${change.line}</td>
<td>${percent(change.after.score)}<br><small>was ${percent(change.before.score)}</small></td>
<td>${values(leavesOf(change.input), "")}</td>
<td>${values(wanted, "good")}</td>
${answers}
</tr>`;
}

function caseRow(result: CaseResult) {
  const { line, score, input, expected, got, wrong, reason, error, runId } = result;
  // A score function can mark a case down where no expected value differs. Then all of the result is shown.
  const added = leavesOf(got).filter(([path, value]) => !isEqual(value, valueAt(input, path)));
  const wanted = wrong.length > 0 ? wrong.map((value): Leaf => [[value.path], value.expected]) : leavesOf(expected);
  const found = wrong.length > 0 ? wrong.map((value): Leaf => [[value.path], value.got]) : added;
  return html`<tr>
<td>${line}</td>
<td>${percent(score)}</td>
<td>${values(leavesOf(input), "")}${runId && html`<small class="value">${runId}</small>`}</td>
<td>${values(wanted, "good")}</td>
<td>${got && values(found, score < 1 ? "bad" : "good")}${error && html`<div class="value bad">${error.message}</div>`}${reason && html`<div class="value"><i>${reason}</i></div>`}</td>
</tr>`;
}

function values(entries: readonly Leaf[], tone: string) {
  const show = (value: Json) =>
    typeof value === "string" && value.trim() === value && value ? value : showValue(value);
  return entries.map(
    ([path, value]) =>
      html`<div class="value"><span class="name">${path.join(".")}:</span> <bdi class="${tone}">${show(value)}</bdi></div>`,
  );
}
