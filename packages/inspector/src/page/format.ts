import { formatCost, formatNumber, joinFacts } from "@loopwright/base";
import type { Usage } from "@loopwright/engine";
import type { Path, StepRow } from "../views.ts";

export { duration, formatNumber, joinFacts, plural } from "@loopwright/base";

const relative = new Intl.RelativeTimeFormat("en", { style: "narrow" });

/** A "+" says that some calls have no known price, so the true cost is higher. With no known price there is no text. */
export function cost({ costUsd, unpriced }: { costUsd?: number | undefined; unpriced?: number | undefined }): string {
  return costUsd === undefined ? "" : formatCost(costUsd) + (unpriced ? "+" : "");
}

export function usageText({ inputTokens, outputTokens, cachedTokens, costUsd }: Partial<Usage>): string {
  const cached = cachedTokens ? ` (${formatNumber(cachedTokens)} cached)` : "";
  return joinFacts(
    inputTokens !== undefined && `${formatNumber(inputTokens)} in${cached}, ${formatNumber(outputTokens ?? 0)} out`,
    cost({ costUsd }),
  );
}

/** It is cut, not rounded, so that only certainty shows as 1. */
export const confidenceText = (confidence: number | undefined) =>
  confidence !== undefined && `confidence ${Math.floor(confidence * 1000 + 1e-9) / 1000}`;

/** Such as "5m ago" or "in 3d". */
export function fromNow(time: number): string {
  const minutes = (time - Date.now()) / 60_000;
  if (Math.abs(minutes) < 1) return minutes > 0.1 ? "within a minute" : "just now";
  if (Math.abs(minutes) < 59.5) return relative.format(Math.round(minutes), "minute");
  if (Math.abs(minutes) < 23.5 * 60) return relative.format(Math.round(minutes / 60), "hour");
  return relative.format(Math.round(minutes / (24 * 60)), "day");
}

export const dateText = (time: number) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** A whole path into a JSON value, such as `parties[0].name`. */
export function pathText(path: Path): string {
  return path.map((key, index) => (typeof key === "number" ? `[${key}]` : index ? `.${key}` : key)).join("");
}

/** Names the nodes, branches and items that lead to a step. An item's name is its index. */
export function stepPathText(path: readonly string[]): string {
  return path.map((name) => name.replace(/^\d+$/, "item $&")).join(" › ");
}

export const rowName = ({ name, isItem }: StepRow) => (isItem ? `item ${name}` : name);

/** A schema may name a list's item by a number or by its digits, so keys are compared as text. */
export const startsWith = (path: Path, start: Path) =>
  start.length <= path.length && start.every((key, index) => String(key) === String(path[index]));

export const samePath = (a: Path, b: Path) => a.length === b.length && startsWith(a, b);
