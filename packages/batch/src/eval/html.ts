// Reports as one page with no script and nothing to fetch. Every value passes through `html`, which escapes it.

import { isEqual, type Json, type JsonObject, leavesOf, valueAt } from "@loopwright/base";
import { html, raw } from "hono/html";
import { confusionsOf } from "./automatic.ts";
import type { Comparison } from "./compare.ts";
import { plotOf } from "./plot.ts";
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
  const before = new Map([...better, ...worse].map((pair) => [pair.after, pair.before.score]));
  const casesOf = (pairs: typeof better) => pairs.map(({ after }) => after);
  return html`<h2>${titleOf(report)}</h2>
${plotOf(report)}
${confusionTable(report)}
${caseTable("Worse than before", casesOf(worse), before, true)}
${caseTable("Better than before", casesOf(better), before, false)}
${caseTable("Wrong cases", report.cases.filter(isWrong), before, true) ?? html`<p>No case is wrong.</p>`}`;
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

function caseTable(title: string, cases: readonly CaseResult[], before: Map<CaseResult, number>, isOpen: boolean) {
  if (cases.length === 0) return undefined;
  return html`<details ${isOpen ? "open" : ""}><summary>${title} (${cases.length})</summary>
<table class="cases">
<thead><tr><th>Case</th><th>Score</th><th>Input</th><th>Expected</th><th>Got</th></tr></thead>
<tbody>${cases.map((result) => caseRow(result, before.get(result)))}</tbody>
</table></details>`;
}

function caseRow(result: CaseResult, before: number | undefined) {
  const { line, score, input, expected, got, wrong, reason, error, runId } = result;
  // A score function can mark a case down where no expected value differs. Then all of the result is shown.
  const added = leavesOf(got).filter(([path, value]) => !isEqual(value, valueAt(input, path)));
  const wanted = wrong.length > 0 ? wrong.map((value): Leaf => [[value.path], value.expected]) : leavesOf(expected);
  const found = wrong.length > 0 ? wrong.map((value): Leaf => [[value.path], value.got]) : added;
  return html`<tr>
<td>${line}</td>
<td>${percent(score)}${before === undefined ? "" : html`<br><small>was ${percent(before)}</small>`}</td>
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
