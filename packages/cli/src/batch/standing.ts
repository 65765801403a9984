// What `learn` prints: where a reviewed node stands, and its checked answers.
import { type Learnt, type Listed, percent, showValue } from "@loopwright/batch";
import { table } from "../output/columns.ts";
import { oneLine } from "../output/escape.ts";
import { formatNumber, indent, plural } from "../output/format.ts";

type NodeStanding = Learnt["nodes"][number];

const ID_LENGTH = 10;

export function describeStanding(standing: NodeStanding): string {
  const { node, checked, accuracy, untried, hasDrifted } = standing;
  const lines = [
    hasDrifted && "Spot checks have contradicted the promise, so the evidence from before them no longer counts.",
    accuracy !== undefined && describePromise(standing, `${Number((accuracy * 100).toFixed(2))}%`),
    accuracy !== undefined &&
      untried > 0 &&
      `${formatNumber(untried)} of the checked answers are no evidence yet. --retry tries them.`,
    accuracy === undefined && "It has not run with review: { accuracy } yet.",
  ];
  return `${oneLine(node)}: ${plural(checked, "checked answer")}\n${indent(lines.filter(Boolean).join("\n"))}`;
}

function describePromise({ share, score = 0, needed, evidence }: NodeStanding, promise: string): string {
  const grounds = `That rests on ${plural(evidence, "check")}.`;
  if (share > 0)
    return `${percent(share)} of its answers pass, and about ${percent(score)} of those are right (promised: ${promise}). ${grounds}`;
  if (needed === undefined)
    return `No answer passes: even its surest are wrong too often to promise ${promise}. ${grounds}`;
  return `No answer passes yet. It needs about ${plural(needed, "more check")} to promise ${promise}.`;
}

export function describeChecked(all: readonly Listed[]): string {
  const rows = all.map(({ id, node, user = "", text, output }) =>
    [id.slice(0, ID_LENGTH), node, user, showValue(output), text].map((cell) => oneLine(cell, 60)),
  );
  return table([["id", "node", "user", "answer", "text"], ...rows]);
}
