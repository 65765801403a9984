// Keeps a copy of a collection in this process, so that each answer costs one small query and not a whole list.
import { collection, type Store, type StoredValue } from "@loopwright/engine";

interface Copy {
  version: number;
  count: number;
  values: readonly StoredValue<unknown>[];
}

const copies = new WeakMap<object, Map<string, Copy>>();

/** The collection's values, oldest first. It gives the same list, with the same items, until they change. */
export async function readAll<T>(store: Store, name: string): Promise<readonly StoredValue<T>[]> {
  const known = copies.get(store.backend.values) ?? new Map<string, Copy>();
  copies.set(store.backend.values, known);
  const stored = collection<unknown>(store, name);
  const stamp = await stored.stamp();
  let copy = known.get(name) ?? { version: 0, count: 0, values: [] };
  if (copy.version !== stamp.version || copy.count !== stamp.count) {
    const newer = await stored.list({ after: copy.version });
    const ids = new Set(newer.map(({ id }) => id));
    const merged = [...copy.values.filter(({ id }) => !ids.has(id)), ...newer];
    // The counts differ when values have been deleted.
    copy = { ...stamp, values: merged.length === stamp.count ? merged : await stored.list() };
    known.set(name, copy);
  }
  return copy.values as readonly StoredValue<T>[];
}
