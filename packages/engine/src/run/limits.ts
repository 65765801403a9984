// A run's limits, `maxSteps` and `budget`. They are stored with the run, and hold until it is given new ones.
import type { StoredLimits } from "../store/log.ts";
import type { LoadedRun } from "../store/read.ts";
import type { Limits } from "../store/types.ts";

/** The limits among these options, or nothing if there are none. Later ones win, counter by counter. */
export function limitsOf(...all: (Limits | undefined)[]): Limits | undefined {
  const maxSteps = all.findLast((limits) => limits?.maxSteps !== undefined)?.maxSteps;
  const caps = all.flatMap((limits) => Object.entries(limits?.budget ?? {})).filter(([, cap]) => cap !== undefined);
  if (maxSteps === undefined && caps.length === 0) return undefined;
  return { ...(maxSteps !== undefined && { maxSteps }), ...(caps.length > 0 && { budget: Object.fromEntries(caps) }) };
}

export function readLimits({ maxSteps, budget }: StoredLimits): Limits | undefined {
  const caps = Object.entries(budget ?? {}).map(([counter, cap]) => [counter, cap ?? Infinity]);
  return limitsOf({ maxSteps: maxSteps === null ? Infinity : maxSteps, budget: Object.fromEntries(caps) });
}

/** A stored run's limits, with any new ones in `options`. Format 1 kept a queued run's limits only in its log. */
export function limitsToGoOn({ queuedWith, summary }: LoadedRun, options: Limits): Limits | undefined {
  return limitsOf(queuedWith && readLimits(queuedWith), summary.limits, options);
}
