// Evaluation reports as text for a terminal.

import { leavesOf } from "@loopwright/base";
import {
  type CaseResult,
  comparisonOf,
  confusionsOf,
  curveOf,
  isWrong,
  percent,
  type Report,
  showValue,
  summaryTable,
  titleOf,
} from "@loopwright/batch";
import { table } from "../output/columns.ts";
import { oneLine } from "../output/escape.ts";
import { formatNumber, indent } from "../output/format.ts";

const MAX_CASES_SHOWN = 10;
const SHARES_SHOWN = [0.2, 0.4, 0.6, 0.8, 0.9, 1];

export function describeReports(reports: readonly Report[], baselines: readonly Report[]): string {
  const summary = table(summaryTable(reports).map((row) => row.map((cell) => oneLine(cell, 80))));
  const verdicts = reports.flatMap((report) => comparisonOf(report, reports, baselines)?.verdict ?? []);
  const details = reports.flatMap((report) =>
    [describeWrongCases, describeConfusions, describeCurve].flatMap((part) => part(report)),
  );
  return [...details, summary, ...verdicts.map((verdict) => oneLine(verdict))].join("\n\n");
}

function describeWrongCases(report: Report): string[] {
  const wrong = report.cases.filter(isWrong);
  if (wrong.length === 0) return [];
  const lines = wrong.slice(0, MAX_CASES_SHOWN).map(describeCase);
  if (wrong.length > MAX_CASES_SHOWN)
    lines.push(`… and ${formatNumber(wrong.length - MAX_CASES_SHOWN)} more, which -o report.html lists.`);
  return [`Wrong with ${oneLine(titleOf(report))}:\n${indent(lines.join("\n"))}`];
}

function describeConfusions(report: Report): string[] {
  const rows = confusionsOf(report).map(({ count, path, expected, got }) => [
    `${count} ×`,
    oneLine(`${path}: expected ${showValue(expected)}, got ${showValue(got)}`, 200),
  ]);
  return rows.length > 0 ? [`Commonest confusions:\n${indent(table(rows))}`] : [];
}

function describeCurve(report: Report): string[] {
  const curve = curveOf(report);
  const points = new Set(SHARES_SHOWN.flatMap((least) => curve.find(({ share }) => share >= least) ?? []));
  const rows = [...points].map(({ share, score }) => [
    percent(share),
    "█".repeat(Math.round(score * 30)),
    percent(score),
  ]);
  return rows.length > 0 ? [`The surest cases, and their score:\n${indent(table(rows))}`] : [];
}

function describeCase({ line, input, score, wrong, reason, error }: CaseResult): string {
  const given = leavesOf(input).map(([, value]) => showValue(value));
  const differences = wrong.map(
    ({ path, expected, got }) => `${path}: expected ${showValue(expected)}, got ${showValue(got)}`,
  );
  const details = error ? [error.message] : [...differences, ...(reason ? [reason] : [])];
  return [
    `case ${line} (${percent(score)}): ${oneLine(given.join(", "), 80)}`,
    ...details.map((detail) => indent(oneLine(detail, 300))),
  ].join("\n");
}
