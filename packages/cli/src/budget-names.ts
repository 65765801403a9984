// Warns of a misspelt counter in --budget before anything is spent. It is no error, since a node may count under any name.

import type { Usage } from "@loopwright/engine";
import { distance } from "fastest-levenshtein";
import { oneLine } from "./output/escape.ts";
import type { Terminal } from "./terminal.ts";

/** What model calls count. Where a name is part of several, such as "tokens", the first is offered. */
const COUNTERS = [
  "totalTokens",
  "inputTokens",
  "outputTokens",
  "cachedTokens",
  "reasoningTokens",
  "cacheWriteTokens",
  "requests",
  "costUsd",
  "cacheHits",
];

function nearestCounter(name: string): string | undefined {
  const letters = name
    .slice(0, 100)
    .toLowerCase()
    .replace(/[^a-z]/g, "");
  if (letters.length < 3) return undefined;
  const isWithin = (edits: number) => (counter: string) => distance(letters, counter.toLowerCase()) <= edits;
  const contains = (counter: string) => counter.toLowerCase().includes(letters);
  return COUNTERS.find(isWithin(0)) ?? COUNTERS.find(contains) ?? COUNTERS.find(isWithin(2));
}

export function warnOfMisspeltCounters({ screen }: Terminal, flag: string, budget: Usage = {}): void {
  for (const name of Object.keys(budget)) {
    const nearest = nearestCounter(name);
    if (nearest === undefined || nearest === name) continue;
    const problem = `${flag} caps "${oneLine(name, 80)}", which model calls do not count.`;
    screen.print(`${screen.colors.yellow("warning:")} ${problem} Did you mean "${nearest}"?`);
  }
}
