// Counts, times and costs, as the command, reports and the inspector's page show them.

export const formatNumber = (amount: number) => amount.toLocaleString("en-US");

export const plural = (amount: number, one: string, many = `${one}s`) =>
  `${formatNumber(amount)} ${amount === 1 ? one : many}`;

/** Joins the parts that are not empty with " · ". */
export const joinFacts = (...parts: (string | false | 0 | undefined)[]) => parts.filter(Boolean).join(" · ");

/** Dollars to the cent, or to two significant digits below ten cents, so that a small cost never shows as $0.00. */
export function formatCost(usd: number): string {
  const digits =
    usd > 0 && usd < 0.1 ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return `$${usd.toLocaleString("en-US", digits)}`;
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}
