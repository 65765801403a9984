// The collections of a store in memory.
import type { StoredValueRow, ValueFilter, ValuesBackend } from "./backend.ts";

export function memoryValues(): ValuesBackend {
  /** Each collection's rows by id, in the order of their versions. */
  const collections = new Map<string, Map<string, StoredValueRow>>();
  let version = 0;

  function matching(name: string, { id, user, after = 0, limit }: ValueFilter): StoredValueRow[] {
    const rows = collections.get(name);
    const candidates = id === undefined ? [...(rows?.values() ?? [])] : [rows?.get(id) ?? []].flat();
    return candidates.filter((row) => row.version > after && row.user === (user ?? row.user)).slice(0, limit);
  }

  return {
    read: async (name, filter) => matching(name, filter),

    async write(name, added, ifVersion) {
      const rows = collections.get(name) ?? new Map<string, StoredValueRow>();
      if (ifVersion !== undefined && added.some(({ id }) => (rows.get(id)?.version ?? 0) !== ifVersion)) return false;
      for (const row of added) {
        rows.delete(row.id);
        rows.set(row.id, { ...row, version: ++version, updatedAt: Date.now() });
      }
      collections.set(name, rows);
      return true;
    },

    remove: async (name, filter) => matching(name, filter).filter(({ id }) => collections.get(name)?.delete(id)).length,

    async stamp(name) {
      const rows = matching(name, {});
      return { version: rows.at(-1)?.version ?? 0, count: rows.length };
    },

    names: async () => [...collections].flatMap(([name, rows]) => (rows.size > 0 ? name : [])),
  };
}
