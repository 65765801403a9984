// Formats numbers, paths and values for people. Every result is escaped, so it is safe to print.

import { formatCost, type Json, joinFacts, plural } from "@loopwright/base";
import type { Usage } from "@loopwright/engine";
import { escapeControls, oneLine, safeJson } from "./escape.ts";

export { duration, formatNumber, joinFacts, plural } from "@loopwright/base";

/** A rough length of time, in one unit. */
export function formatSpan(ms: number): string {
  const [seconds, minutes, hours] = [Math.round(ms / 1000), Math.round(ms / 60_000), Math.round(ms / 3_600_000)];
  if (seconds < 60) return `${seconds} s`;
  if (minutes < 60) return `${minutes} min`;
  return hours < 48 ? `${hours} h` : `${Math.round(hours / 24)} days`;
}

export function formatAge(time: number): string {
  const age = Date.now() - time;
  return age < 60_000 ? "just now" : `${formatSpan(age)} ago`;
}

/** Such as "1,200 tokens · $0.0042 · 3 cache hits". An unknown cost is left out. */
export function formatUsage({ totalTokens, costUsd, cacheHits }: Usage): string {
  return joinFacts(
    totalTokens ? plural(totalTokens, "token") : "",
    costUsd === undefined ? "" : formatCost(costUsd),
    cacheHits ? plural(cacheHits, "cache hit") : "",
  );
}

/** The nodes, branches and items that lead to an event. */
export function formatPath(path: readonly string[]): string {
  return path.map((name) => oneLine(name, 80)).join(" › ");
}

export function indent(text: string, by = "  "): string {
  return text.replace(/^(?=.)/gm, by);
}

/** A value laid out for reading, with its line breaks and without its quotes. */
export function formatValue(value: Json | undefined): string {
  if (typeof value === "string" && value.trim() !== "") return escapeControls(value).trimEnd();
  if (!isFilled(value)) return safeJson(value);
  if (Array.isArray(value)) return value.map((item) => `- ${formatValue(item).replace(/\n(?=.)/g, "\n  ")}`).join("\n");
  const entries = Object.entries(value).map(([key, item]) => {
    const text = formatValue(item);
    return isFilled(item) || text.includes("\n") ? `${oneLine(key)}:\n${indent(text)}` : `${oneLine(key)}: ${text}`;
  });
  return entries.join("\n");
}

function isFilled(value: Json | undefined): value is Extract<Json, object> {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}
