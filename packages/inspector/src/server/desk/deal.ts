// Deals open questions to reviewers, oldest first, so that no two have the same one.
import { questionHolds } from "@loopwright/batch";
import type { Store } from "@loopwright/engine";
import type { Deal, DealRequest, Item } from "../../desk-views.ts";
import type { OpenQuestions } from "./open.ts";

/** A browser lets a page in the background ask only once a minute. */
const HOLD_MS = 180_000;
/** Long enough for a reload. */
const HOLD_AFTER_LEAVING_MS = 15_000;
const WAIT_FOR_COUNT_MS = 30;

export async function deal(
  store: Store,
  open: OpenQuestions,
  itemOf: (key: string) => Promise<Item | undefined>,
  { reviewer, hand, answered, skipped, wanted, isLeaving }: DealRequest,
): Promise<Deal> {
  const holds = questionHolds(store);
  const held = new Map((await holds.list()).map((hold) => [hold.key, hold]));
  const stillOpen = await open.among([...hand, ...answered, ...skipped]);
  const kept = new Set([...hand, ...answered].filter((key) => stillOpen.has(key)));
  const lost: Deal["lost"] = {};

  for (const key of [...hand, ...skipped]) if (!stillOpen.has(key)) lost[key] = "closed";
  for (const { key, by } of held.values()) if (by === reviewer && !kept.has(key)) await holds.release(key);
  for (const key of kept) {
    const hold = held.get(key);
    const isFresh = !isLeaving && hold?.by === reviewer && hold.until > Date.now() + HOLD_MS * 0.75;
    if (!isFresh && !(await holds.take(key, reviewer, isLeaving ? HOLD_AFTER_LEAVING_MS : HOLD_MS))) lost[key] = "held";
  }

  const items: Item[] = [];
  const passedOver = new Set([...hand, ...answered, ...skipped]);
  for await (const key of wanted > 0 ? open.keys() : []) {
    if (passedOver.has(key) || (held.get(key)?.by ?? reviewer) !== reviewer) continue;
    if (!(await open.among([key])).has(key) || !(await holds.take(key, reviewer, HOLD_MS))) continue;
    const item = await itemOf(key);
    if (item && items.push(item) === wanted) break;
  }

  const count = await open.count(WAIT_FOR_COUNT_MS);
  const unsent = await open.among(answered);
  return { items, lost, left: count && Math.max(0, count - unsent.size) };
}
