// Reports side by side, as plain text for the terminal and the page to lay out.

import { formatCost, type Json } from "@loopwright/base";
import type { Usage } from "@loopwright/engine";
import { type Comparison, compare, isScored } from "./compare.ts";
import type { CaseResult, Report } from "./types.ts";

export const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

export const titleOf = (report: Report) => report.model ?? report.workflow;

export const isWrong = ({ score, status }: CaseResult) => score < 1 && status !== "skipped";

export const showValue = (value: Json) => (value === null ? "nothing" : JSON.stringify(value));

/** A report is compared with the baseline of its own model, or else the first. With no baseline, with the first report. */
export function comparisonOf(report: Report, reports: readonly Report[], baselines: readonly Report[]) {
  const other = baselines.find(({ model }) => model === report.model) ?? baselines[0] ?? reports[0];
  if (!other || other === report) return undefined;
  const against = baselines.length > 0 ? `the baseline (${titleOf(other)})` : titleOf(other);
  const comparison = compare(other, report);
  return { ...comparison, against, verdict: `${titleOf(report)} against ${against}: ${verdictOf(comparison)}` };
}

function verdictOf({ better, worse, same, unpaired, difference, pValue, significant }: Comparison): string {
  if (better.length + worse.length + same === 0) return "they have no case in common.";
  const change = `${difference < 0 ? "" : "+"}${(difference * 100).toFixed(1)} points`;
  const counts = `${better.length} better, ${worse.length} worse, ${same} the same${unpaired > 0 ? `, ${unpaired} in only one` : ""}`;
  const p = pValue < 0.001 ? "p < 0.001" : `p = ${pValue.toFixed(3)}`;
  const meaning = significant ? `${difference > 0 ? "better" : "worse"} by more than noise` : "within noise";
  return `${change} (${counts}). That is ${meaning} (${p}).`;
}

/** One column for each report. The first row is the header, and a row that no report has a figure for is left out. */
export function summaryTable(reports: readonly Report[]): string[][] {
  const count = (test: (result: CaseResult) => boolean) => (report: Report) =>
    report.cases.filter(test).length || undefined;
  const cost = ({ costUsd }: Usage) => (costUsd === undefined ? undefined : formatCost(costUsd));
  const fields = [...new Set(reports.flatMap((report) => Object.keys(report.fields)))];
  const anyAsks = reports.some(({ cases }) => cases.some(({ wouldAsk, status }) => wouldAsk || status === "paused"));
  const counters = new Set(reports.flatMap(({ usage }) => Object.keys(usage)));
  const answerers = [...counters].filter((counter) => counter.startsWith("answeredBy "));
  const rows: [string, (report: Report) => string | number | undefined][] = [
    ["", titleOf],
    ["Score", ({ score }) => percent(score)],
    ...fields.map((name): (typeof rows)[number] => [
      `  ${name}`,
      (report) => (Object.hasOwn(report.fields, name) ? percent(report.fields[name] as number) : undefined),
    ]),
    ["Cases fully right", ({ cases }) => `${cases.filter(({ score }) => score === 1).length} of ${cases.length}`],
    ["Need no person", ({ automatic }) => (anyAsks && automatic ? percent(automatic.share) : undefined)],
    ["  their score", ({ automatic }) => (anyAsks && automatic?.share ? percent(automatic.score) : undefined)],
    ...answerers.map((counter): (typeof rows)[number] => [
      counter.replace("answeredBy", "Answered by"),
      ({ usage }) => usage[counter],
    ]),
    ["Failed", count(({ status }) => status === "failed")],
    ["Could not be scored", count((result) => !isScored(result))],
    ["Paused", count(({ status }) => status === "paused")],
    ["Skipped", count(({ status }) => status === "skipped")],
    ["Tokens", ({ usage }) => usage.totalTokens],
    ["Cost", ({ usage }) => cost(usage)],
    ["Cache hits", ({ usage }) => usage.cacheHits],
    ["Tokens for scoring", ({ scoreUsage }) => scoreUsage.totalTokens],
    ["Cost of scoring", ({ scoreUsage }) => cost(scoreUsage)],
    ["Time", ({ ms }) => `${(ms / 1000).toFixed(1)} s`],
  ];
  return rows
    .map(([label, figureOf]) => [label, ...reports.map((report) => figureOf(report)?.toLocaleString("en-US") ?? "")])
    .filter(([, ...figures]) => figures.some(Boolean));
}
