// What a reviewed node needs to know of the run that it is in.
import { type Context, memoryStore, placeOf, type Store } from "@loopwright/engine";
import type { Place } from "./types.ts";

/** A run with these labels only tries its nodes: they ask nobody, learn nothing, and leave out a case's own example. */
export const TRIAL_LABELS = { review: "trial" } as const;

/** Where a node's checked answers are, and whose run this is. */
export interface Setting {
  store: Store;
  place: Place;
  user: string | undefined;
  isTrial: boolean;
  mayLearn: boolean;
}

/** Holds the notes of runs that have no store. They learn nothing. */
let noStore: Store | undefined;

export function settingOf(ctx: Context<unknown>): Setting {
  const { store, workflow, node, branches, labels } = placeOf(ctx);
  const isTrial = labels.review === TRIAL_LABELS.review;
  noStore ??= memoryStore();
  const place = { workflow, node: [node, ...branches].join("/") };
  return { store: store ?? noStore, place, user: ctx.user, isTrial, mayLearn: store !== undefined && !isTrial };
}
