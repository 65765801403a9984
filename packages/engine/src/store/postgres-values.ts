// The collections of a PostgreSQL store.
import type { Stamp, ValuesBackend } from "./backend.ts";
import { inMs, type Query } from "./postgres-connection.ts";

const MATCHES = "collection = $1 AND ($2::text IS NULL OR id = $2) AND ($3::text IS NULL OR user_id = $3)";

// A writer locks the collection's counter until it commits, so values appear in the order of their versions.
// `write_id` lets a write that is sent again, after its reply was lost, recognise its own first try.
const WRITE = `
  WITH counter AS (
    INSERT INTO loopwright_collections AS kept VALUES ($1, cardinality($2::text[]))
    ON CONFLICT (name) DO UPDATE SET version = kept.version + excluded.version RETURNING version
  )
  INSERT INTO loopwright_values AS kept (collection, id, user_id, text, version, write_id)
  SELECT $1, given.id, given.user_id, given.text, counter.version - cardinality($2::text[]) + position, $6
  FROM counter, unnest($2::text[], $3::text[], $4::text[]) WITH ORDINALITY AS given (id, user_id, text, position)
  WHERE coalesce($5::float8, 0) = 0
    OR EXISTS (SELECT FROM loopwright_values WHERE collection = $1 AND id = given.id FOR KEY SHARE)
  ON CONFLICT (collection, id) DO UPDATE
    SET (user_id, text, version, write_id, updated_at) = (excluded.user_id, excluded.text, excluded.version, $6, now())
    WHERE $5::float8 IS NULL OR kept.version = $5 OR kept.write_id = $6
  RETURNING 1`;

export function postgresValues(query: Query): ValuesBackend {
  return {
    read: (name, { id, user, after = 0, limit }) =>
      query(
        `SELECT id, user_id AS "user", version, ${inMs("updated_at")} AS "updatedAt", text FROM loopwright_values
         WHERE ${MATCHES} AND version > $4 ORDER BY version LIMIT $5`,
        ...[name, id, user, after, limit],
      ),

    async write(name, added, ifVersion) {
      const columns = (["id", "user", "text"] as const).map((column) => added.map((row) => row[column]));
      return (await query(WRITE, name, ...columns, ifVersion, crypto.randomUUID())).length > 0;
    },

    remove: async (name, { id, user }) =>
      (await query(`DELETE FROM loopwright_values WHERE ${MATCHES} RETURNING 1`, name, id, user)).length,

    async stamp(name) {
      const sql = `SELECT coalesce(max(version), 0) AS version, count(*)::integer AS count FROM loopwright_values
        WHERE collection = $1`;
      return (await query<Stamp>(sql, name))[0] as Stamp;
    },

    async names() {
      const sql =
        "SELECT name FROM loopwright_collections WHERE EXISTS (SELECT FROM loopwright_values WHERE collection = name)";
      return (await query<{ name: string }>(sql)).map(({ name }) => name);
    },
  };
}
