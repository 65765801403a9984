// Deleting a memory or a checked answer leaves its text in the runs that used it. This finds those runs.
import { quoteForShell } from "@loopwright/base";
import type { Store } from "./types.ts";

export interface Forgotten {
  /** How many were deleted. */
  readonly count: number;
  /** The stored runs that still hold their text, and the runs that follow those and so must go first. Newest first. */
  readonly runs: readonly string[];
  /** What deletes those runs, if there are any. */
  readonly command?: string;
}

/** A shorter text, such as "return", is in other people's runs by chance. There it counts only as a whole value. */
const TELLING_LENGTH = 20;

/** It reads every run that the filter matches, so give one. */
export async function runsHolding(
  store: Store,
  texts: readonly string[],
  filter: { user?: string | undefined; workflow?: string | undefined } = {},
): Promise<Omit<Forgotten, "count">> {
  // A run is searched as JSON, and may hold the text inside JSON text of its own, such as a tool call's arguments.
  const escaped = (text: string) => JSON.stringify(text).slice(1, -1);
  const forms = texts
    .filter((text) => text !== "")
    .map((text) => (text.length < TELLING_LENGTH && filter.user === undefined ? JSON.stringify(text) : escaped(text)))
    .flatMap((form) => [form, escaped(form)]);
  const holding = new Set<string>();
  for (const { id, follows } of forms.length === 0 ? [] : (await store.list(filter)).toReversed()) {
    if (follows !== undefined && holding.has(follows)) holding.add(id);
    else {
      const run = await store.load(id);
      const written = run ? JSON.stringify([run.state, run.events, run.records]) : "";
      if (forms.some((form) => written.includes(form))) holding.add(id);
    }
  }
  const runs = [...holding].reverse();
  const words = ["loopwright", "prune", ...(runs.some((id) => id.startsWith("-")) ? ["--"] : []), ...runs];
  return runs.length === 0 ? { runs } : { runs, command: words.map(quoteForShell).join(" ") };
}
