// A cap on a counter that nothing counts caps nothing. A node may count under any name, so an unknown name is refused
// only when it is clear which counter was meant.
import { nearestName, quote } from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";
import type { SharedBudget } from "./internals.ts";

/** What model calls count, and the words that people put in a cap when they mean it. */
const MODEL_COUNTERS = new Map([
  ["inputTokens", /(input|prompt)tok/],
  ["outputTokens", /(output|completion)tok/],
  ["totalTokens", /token/],
  ["costUsd", /cost|usd|dollar|price|spend|money|cents/],
  ["requests", /request|^(max|model|llm)?calls?$/],
]);
const OTHER_MODEL_COUNTERS = /^(cache\w*|reasoning|embedding)(Tokens|Hits)$/;

const lettersOf = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");
const sorted = (name: string) => [...lettersOf(name)].sort().join("");

/** The one of `names` that differs by case, by the order of its letters, or by one letter. Digits tell names apart. */
function typoOf(cap: string, names: readonly string[]): string | undefined {
  const alike = names.filter((name) => name.replace(/\D/g, "") === cap.replace(/\D/g, ""));
  return alike.find((name) => sorted(name) === sorted(cap)) ?? nearestName(cap, alike, 1);
}

function counterMeantBy(cap: string, counted: readonly string[]): string | undefined {
  const typo = typoOf(cap, [...MODEL_COUNTERS.keys(), ...counted]);
  if (typo || !counted.includes("requests")) return typo;
  // A model has been called, and still nothing has counted under this name.
  const byWord = [...MODEL_COUNTERS].find(([, words]) => words.test(lettersOf(cap)))?.[0];
  return byWord ?? nearestName(cap, [...MODEL_COUNTERS.keys()], 2);
}

export function checkCapNames({ caps, used }: SharedBudget): EngineError | undefined {
  for (const [cap, most] of Object.entries(caps)) {
    const isKnown = Object.hasOwn(used, cap) || MODEL_COUNTERS.has(cap) || OTHER_MODEL_COUNTERS.test(cap);
    const meant = isKnown || !Number.isFinite(most) ? undefined : counterMeantBy(cap, Object.keys(used));
    if (meant === undefined) continue;
    const problem = `The budget caps ${quote(cap)}, which nothing has counted. Did you mean ${quote(meant)}?`;
    const fix = `If it is your own counter, start it with ctx.count({ ${quote(cap)}: 0 }). A cap of Infinity is no cap.`;
    return new EngineError("invalid_input", `${problem} ${fix}`);
  }
  return undefined;
}
