// Holds back the replies of one piece of work, such as a `generate`, until it is known whether they were any good.

/** One reply's place in the cache. */
export interface CacheEntry {
  keep(): Promise<void>;
  discard(): Promise<void>;
}

/** The calls that are cached together or not at all. Give it to `callModel` as `cacheGroup`. */
export type CacheGroup = CacheEntry[];

/** Runs `work`. The replies of its group are cached if it succeeds, and removed from the cache if it fails. */
export async function cacheOnSuccess<T>(work: (group: CacheGroup) => Promise<T>): Promise<T> {
  const group: CacheGroup = [];
  const result = await work(group).catch(async (error) => {
    for (const entry of group) await entry.discard();
    throw error;
  });
  for (const entry of group) await entry.keep();
  return result;
}
