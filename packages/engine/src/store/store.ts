// Everything that the stores have in common, on top of a backend.

import { checkRules, is } from "@loopwright/base";
import type { Backend } from "./backend.ts";
import { withStoreErrors } from "./errors.ts";
import { findRun, toStoredRun } from "./read.ts";
import type { Store, StoreOptions } from "./types.ts";

const FILTER_RULES = {
  id: is.label,
  ids: is.keys,
  labels: is.labels,
  prefix: is.label,
  workflow: is.label,
  status: is.oneOf("queued", "running", "crashed", "paused", "done", "failed", "aborted"),
  user: is.label,
  search: is.label,
};
const LIST_RULES = { ...FILTER_RULES, limit: is.count, offset: is.count };
const AGE = { wanted: "a number from 0", test: (value: unknown) => typeof value === "number" && value >= 0 };

export function createStore(backend: Backend): Store {
  return {
    backend,

    async list(filter = {}) {
      checkRules("list()", filter, LIST_RULES);
      return withStoreErrors(() => backend.list(filter));
    },

    async load(id) {
      const run = await findRun(backend, id);
      return run && toStoredRun(run);
    },

    async prune(options = {}) {
      checkRules("prune()", options, { ...FILTER_RULES, olderThanMs: AGE });
      const { olderThanMs, ...filter } = options;
      const cutoff = olderThanMs ? Date.now() - olderThanMs : Infinity;
      const removed: string[] = [];
      // Newest first, so a run goes before the one that it follows.
      for (const { id, updatedAt } of await withStoreErrors(() => backend.list(filter))) {
        if (updatedAt <= cutoff && (await withStoreErrors(() => backend.remove(id)))) removed.push(id);
      }
      return removed;
    },

    close: () => withStoreErrors(() => backend.close()),
  };
}

/** Checks a store's options, and gives its lease. */
export function leaseOf(where: string, options: StoreOptions, more = {}): number {
  checkRules(where, options, { leaseMs: is.timeout, ...more });
  return options.leaseMs ?? 15_000;
}
