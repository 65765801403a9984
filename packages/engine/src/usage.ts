import { own, put } from "./state/json.ts";
import type { Usage } from "./types.ts";

export function addUsage(total: Record<string, number>, more: Usage): void {
  for (const [counter, amount] of Object.entries(more)) put(total, counter, (own(total, counter) ?? 0) + amount);
}
