// An index in PostgreSQL, which several machines share. pgvector compares the vectors, every one of them: an
// approximate index would miss passages.
import { messageOf } from "@loopwright/base";
import { connect, type Query } from "@loopwright/engine/postgres";
import { bufferOf, bytesOf, type Index, type IndexState } from "./index-types.ts";

/** Processes that start together take turns. The lock's number is arbitrary. */
const LOCK = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(7815262963519285096);";

// A write is a function, so that it is one statement whose later steps see what the writer before it committed.
const tablesWith = (pgvector: string) => `${LOCK}
  CREATE TABLE IF NOT EXISTS loopwright_knowledge (
    name text PRIMARY KEY, model text NOT NULL, revision text NOT NULL, is_whole boolean NOT NULL
  );
  CREATE TABLE IF NOT EXISTS loopwright_documents (
    name text NOT NULL REFERENCES loopwright_knowledge ON DELETE CASCADE, id text NOT NULL, fingerprint text NOT NULL,
    PRIMARY KEY (name, id)
  );
  CREATE TABLE IF NOT EXISTS loopwright_passages (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text NOT NULL, document text NOT NULL,
    words bytea NOT NULL, vector ${pgvector}.vector, json text NOT NULL,
    FOREIGN KEY (name, document) REFERENCES loopwright_documents ON DELETE CASCADE
  );
  ALTER TABLE loopwright_passages ALTER vector SET STORAGE MAIN;
  CREATE INDEX IF NOT EXISTS loopwright_passages_of_documents ON loopwright_passages (name, document);
  CREATE OR REPLACE FUNCTION loopwright_write_documents(
    own_name text, own_model text, whole boolean, removed text[], ids text[], fingerprints text[],
    documents text[], word_lists bytea[], vectors text[], passages text[]
  ) RETURNS boolean LANGUAGE plpgsql AS $$ DECLARE gone text; BEGIN
    UPDATE loopwright_knowledge SET revision = gen_random_uuid(), is_whole = is_whole OR whole
      WHERE name = own_name AND model = own_model;
    IF NOT FOUND THEN RETURN false; END IF;
    FOREACH gone IN ARRAY removed || ids LOOP
      DELETE FROM loopwright_documents WHERE name = own_name AND id = gone;
    END LOOP;
    INSERT INTO loopwright_documents SELECT own_name, * FROM unnest(ids, fingerprints);
    INSERT INTO loopwright_passages (name, document, words, vector, json)
      SELECT own_name, * FROM unnest(documents, word_lists, vectors::${pgvector}.vector[], passages);
    RETURN true;
  END $$`;

/** Makes what is missing, and gives the schema that pgvector is in. It looks first, for a role that may only read. */
async function prepareTables(query: Query): Promise<string> {
  const look = `SELECT extnamespace::regnamespace::text AS schema, to_regclass('loopwright_passages') IS NOT NULL AS "hasTables"
    FROM pg_extension WHERE extname = 'vector'`;
  const [found] = await query<{ schema: string; hasTables: boolean }>(look);
  if (found) {
    if (!found.hasTables) await query(tablesWith(found.schema));
    return found.schema;
  }
  await query(`${LOCK} CREATE EXTENSION IF NOT EXISTS vector`).catch((cause) => {
    const fix = 'Install pgvector on the server, and have a superuser run "CREATE EXTENSION vector"';
    throw new Error(`${messageOf(cause)}. ${fix}.`, { cause });
  });
  return prepareTables(query);
}

export function postgresIndex(url: string, name: string): Index {
  let pgvector = "";
  const { query, close } = connect(url, {
    what: "the index",
    maxConnections: 4,
    retryMs: 10_000,
    async prepare(send) {
      pgvector = await prepareTables(send);
    },
  });
  const toText = (vector: Float32Array) => `[${vector.join(",")}]`;

  return {
    async state() {
      const state = 'SELECT model, revision, is_whole AS "isWhole" FROM loopwright_knowledge WHERE name = $1';
      return (await query<IndexState>(state, name))[0];
    },

    async useModel(model) {
      await query("DELETE FROM loopwright_knowledge WHERE name = $1 AND model <> $2", name, model);
      const insert =
        "INSERT INTO loopwright_knowledge VALUES ($1, $2, gen_random_uuid(), false) ON CONFLICT DO NOTHING";
      await query(insert, name, model);
    },

    async fingerprints() {
      const all = "SELECT id, fingerprint FROM loopwright_documents WHERE name = $1";
      const found = await query<{ id: string; fingerprint: string }>(all, name);
      return new Map(found.map(({ id, fingerprint }) => [id, fingerprint]));
    },

    async write(model, { put, remove, isWhole }) {
      const all = put.flatMap(({ id, passages }) => passages.map((passage) => ({ id, ...passage })));
      const [result] = await query<{ written: boolean }>(
        "SELECT loopwright_write_documents($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) AS written",
        ...[name, model, isWhole, remove],
        put.map(({ id }) => id),
        put.map(({ fingerprint }) => fingerprint),
        all.map(({ id }) => id),
        all.map(({ words }) => bytesOf(words)),
        all.map(({ vector }) => vector && toText(vector)),
        all.map(({ passage }) => JSON.stringify(passage)),
      );
      return result?.written === true;
    },

    async numbers() {
      const all = "SELECT json_agg(number ORDER BY number) AS list FROM loopwright_passages WHERE name = $1";
      return (await query<{ list: number[] | null }>(all, name))[0]?.list ?? [];
    },

    async rows(numbers) {
      const some = "SELECT number::float8, words FROM loopwright_passages WHERE number = ANY($1)";
      const found = await query<{ number: number; words: Buffer }>(some, numbers);
      return found.map(({ number, words }) => ({ number, words: new Uint32Array(bufferOf(words)) }));
    },

    passages: (numbers) =>
      query("SELECT number::float8, document, json FROM loopwright_passages WHERE number = ANY($1)", numbers),

    async similarities(vector, rows) {
      // One value with 12 bytes for each passage is much quicker to read than as many rows. Passages that are newer
      // than `rows` may be of another model.
      const packed = `SELECT string_agg(float8send(number) || float4send(${pgvector}.inner_product(vector, $2::${pgvector}.vector)::real), '') AS bytes
        FROM loopwright_passages WHERE name = $1 AND number <= $3`;
      const [found] = await query<{ bytes: Buffer | null }>(packed, name, toText(vector), rows.at(-1)?.number ?? 0);
      const bytes = found?.bytes ?? Buffer.alloc(0);
      const byNumber = new Map<number, number>();
      for (let at = 0; at < bytes.length; at += 12) byNumber.set(bytes.readDoubleBE(at), bytes.readFloatBE(at + 8));
      return Float32Array.from(rows, ({ number }) => byNumber.get(number) ?? 0);
    },

    close,
  };
}
