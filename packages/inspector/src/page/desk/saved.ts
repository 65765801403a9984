// Where a reviewer is in their work. It is kept in the tab's session storage, so a reload goes on from the same place.
import type { Json } from "@loopwright/base";
import type { Outcome } from "../../desk-views.ts";
import { withStorage } from "../form/kept-draft.ts";

export interface Unsent {
  key: string;
  answer: Json;
  replaces: boolean;
  /** Until then it can be taken back. */
  sendAt: number;
}

export interface Saved {
  reviewer: string;
  /** The keys of the item on show, and of those that come next. */
  hand: string[];
  skipped: string[];
  outbox: Unsent[];
  /** Why each item that has come back did so, and the answer that was not taken. */
  returned: Record<string, Exclude<Outcome, { status: "taken" }> & { answer: Json }>;
  /** How many answers this reviewer has given. */
  done: number;
}

const NAME = "desk";

export function save(saved: Saved, isInUse = true): void {
  withStorage((storage) => storage.setItem(NAME, JSON.stringify({ saved, isInUse })));
}

/** A tab that is duplicated gets a copy of the storage, which is still in use. It is another reviewer. */
export function restore(): Saved {
  const { saved, isInUse } = withStorage((storage) => JSON.parse(storage.getItem(NAME) ?? "null")) ?? {};
  if (saved && !isInUse) return saved;
  return { reviewer: crypto.randomUUID(), hand: [], skipped: [], outbox: [], returned: {}, done: 0 };
}
