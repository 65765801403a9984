import type { Usage } from "./types.ts";

type Counters = Readonly<Record<string, number | undefined>> | undefined;

/** The sum, counter by counter. With a `sign` of -1, the difference. */
export function addUsage(total: Counters, more: Counters, sign = 1): Usage {
  const sum: Record<string, number> = {};
  for (const [counter, amount] of Object.entries(total ?? {})) if (amount !== undefined) sum[counter] = amount;
  for (const [counter, amount] of Object.entries(more ?? {})) {
    if (amount !== undefined)
      sum[counter] = (Object.hasOwn(sum, counter) ? (sum[counter] as number) : 0) + sign * amount;
  }
  return sum;
}
