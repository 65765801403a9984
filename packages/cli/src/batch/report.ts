// Evaluation reports as text for a terminal.

import { type Json, leavesOf } from "@loopwright/base";
import {
  type CaseResult,
  type ChangedCase,
  changeOf,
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
const MAX_VALUES_SHOWN = 5;
const SHARES_SHOWN = [0.2, 0.4, 0.6, 0.8, 0.9, 1];

/** `showCommand` gives the command that shows a stored run. */
export function describeReports(
  reports: readonly Report[],
  baselines: readonly Report[],
  showCommand: (runId: string) => string,
): string {
  const summary = table(summaryTable(reports).map((row) => row.map((cell) => oneLine(cell, 80))));
  const comparisons = reports.flatMap((report) => {
    const comparison = comparisonOf(report, reports, baselines);
    return comparison ? { ...comparison, title: titleOf(report) } : [];
  });
  const changes = comparisons.flatMap(({ title, against, better, worse }) =>
    Object.entries({ Better: better, Worse: worse }).flatMap(([how, pairs]) =>
      describeCases(`${how} with ${title} than with ${against}`, pairs, (pair) =>
        describeChange(changeOf(pair), showCommand),
      ),
    ),
  );
  const details = reports.flatMap((report) =>
    [describeWrongCases, describeConfusions, describeCurve].flatMap((part) => part(report)),
  );
  return [...details, ...changes, summary, ...comparisons.map(({ verdict }) => oneLine(verdict))].join("\n\n");
}

function describeCases<Case>(title: string, cases: readonly Case[], describe: (one: Case) => string): string[] {
  if (cases.length === 0) return [];
  const lines = cases.slice(0, MAX_CASES_SHOWN).map(describe);
  if (cases.length > MAX_CASES_SHOWN)
    lines.push(`… and ${formatNumber(cases.length - MAX_CASES_SHOWN)} more, which -o report.html lists.`);
  return [`${oneLine(title)}:\n${indent(lines.join("\n"))}`];
}

const describeWrongCases = (report: Report) =>
  describeCases(`Wrong with ${titleOf(report)}`, report.cases.filter(isWrong), describeCase);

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

const describeInput = (input: CaseResult["input"]) =>
  oneLine(
    leavesOf(input)
      .map(([, value]) => showValue(value))
      .join(", "),
    80,
  );

function describeChange(
  { line, input, values, before, after }: ChangedCase,
  showCommand: (runId: string) => string,
): string {
  const short = (value: Json) => oneLine(showValue(value), 100);
  const answers = values.slice(0, MAX_VALUES_SHOWN).map(({ path, expected, before, after }) => {
    const wanted = expected === undefined ? "" : `expected ${short(expected)}, `;
    return `${oneLine(path, 80)}: ${wanted}was ${short(before.value)}, now ${short(after.value)}`;
  });
  if (values.length > MAX_VALUES_SHOWN) answers.push(`… and ${formatNumber(values.length - MAX_VALUES_SHOWN)} more`);
  const runs = Object.entries({ was: before, now: after }).flatMap(([when, { note, runId }]) =>
    [note && oneLine(note, 300), runId && showCommand(runId)].flatMap((text) => (text ? `${when}: ${text}` : [])),
  );
  const heading = `case ${line} (${percent(before.score)} → ${percent(after.score)}): ${describeInput(input)}`;
  return [heading, ...[...answers, ...runs].map((detail) => indent(detail))].join("\n");
}

function describeCase({ line, input, score, wrong, reason, error }: CaseResult): string {
  const differences = wrong.map(
    ({ path, expected, got }) => `${path}: expected ${showValue(expected)}, got ${showValue(got)}`,
  );
  const details = error ? [error.message] : [...differences, ...(reason ? [reason] : [])];
  return [
    `case ${line} (${percent(score)}): ${describeInput(input)}`,
    ...details.map((detail) => indent(oneLine(detail, 300))),
  ].join("\n");
}
