// The collections of a SQLite store.
import type { Stamp, StoredValueRow, ValueFilter, ValuesBackend } from "./backend.ts";
import type { Connection, Parameter } from "./sqlite-connection.ts";

/** The FROM and WHERE of a query for the values that match. */
function matching(name: string, { id, user, after }: ValueFilter): [string, ...Parameter[]] {
  const tests = Object.entries({ "collection = ?": name, "id = ?": id, "user_id = ?": user, "version > ?": after });
  const given = tests.filter((test): test is [string, string | number] => test[1] !== undefined);
  return [
    `FROM loopwright_values WHERE ${given.map(([sql]) => sql).join(" AND ")}`,
    ...given.map(([, value]) => value),
  ];
}

/** `synced` waits for the disk, then gives what it was given. */
export function sqliteValues(connection: Connection, synced: <T>(result: T) => Promise<T>): ValuesBackend {
  const { changes, rows, transaction } = connection;

  function read(name: string, filter: ValueFilter): StoredValueRow[] {
    const [from, ...parameters] = matching(name, filter);
    const sql = `SELECT id, user_id AS user, version, updated_at AS updatedAt, text ${from} ORDER BY version LIMIT ?`;
    return rows(sql, ...parameters, filter.limit ?? -1);
  }

  function nextVersion(name: string): number {
    const sql = `INSERT INTO loopwright_collections VALUES (?, 1) ON CONFLICT DO UPDATE SET version = version + 1
      RETURNING version`;
    return (rows(sql, name)[0] as { version: number }).version;
  }

  return {
    read: async (name, filter) => read(name, filter),

    async write(name, added, ifVersion) {
      const isExpected = ({ id }: { id: string }) => (read(name, { id })[0]?.version ?? 0) === ifVersion;
      const written = transaction("IMMEDIATE", () => {
        if (ifVersion !== undefined && !added.every(isExpected)) return false;
        for (const { id, user, text } of added) {
          const sql = "INSERT OR REPLACE INTO loopwright_values VALUES (?, ?, ?, ?, ?, ?)";
          changes(sql, name, id, user, nextVersion(name), Date.now(), text);
        }
        return true;
      });
      return synced(written);
    },

    async remove(name, filter) {
      const [from, ...parameters] = matching(name, filter);
      return synced(changes(`DELETE ${from}`, ...parameters));
    },

    async stamp(name) {
      const sql =
        "SELECT coalesce(max(version), 0) AS version, count(*) AS count FROM loopwright_values WHERE collection = ?";
      return { ...(rows(sql, name)[0] as Stamp) };
    },

    names: async () =>
      rows<{ name: string }>(
        "SELECT name FROM loopwright_collections WHERE EXISTS (SELECT 1 FROM loopwright_values WHERE collection = name)",
      ).map(({ name }) => name),
  };
}
