// An index in a SQLite file. Its vectors are compared in this process.
import { connect } from "@loopwright/engine/sqlite";
import { bufferOf, bytesOf, type Index } from "./index-types.ts";
import { similarity } from "./meaning.ts";

const TABLES = `
  PRAGMA foreign_keys = ON;
  CREATE TABLE IF NOT EXISTS knowledge (
    name TEXT PRIMARY KEY, model TEXT NOT NULL, revision TEXT NOT NULL, is_whole INTEGER NOT NULL
  );
  CREATE TABLE IF NOT EXISTS documents (
    name TEXT NOT NULL REFERENCES knowledge ON DELETE CASCADE, id TEXT NOT NULL, fingerprint TEXT NOT NULL,
    PRIMARY KEY (name, id)
  );
  CREATE TABLE IF NOT EXISTS passages (
    number INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, document TEXT NOT NULL,
    words BLOB NOT NULL, vector BLOB, json TEXT NOT NULL,
    FOREIGN KEY (name, document) REFERENCES documents ON DELETE CASCADE
  );
  CREATE INDEX IF NOT EXISTS passages_of_documents ON passages (name, document);`;

const AMONG_NUMBERS = "FROM passages WHERE number IN (SELECT value FROM json_each(?))";

export function sqliteIndex(path: string, name: string): Index {
  const db = connect(path, { what: "the index", prepare: (connection) => connection.exec(TABLES) });

  return {
    async state() {
      type Found = { model: string; revision: string; is_whole: number };
      const [found] = db.rows<Found>("SELECT * FROM knowledge WHERE name = ?", name);
      return found && { model: found.model, revision: found.revision, isWhole: found.is_whole === 1 };
    },

    async useModel(model) {
      db.transaction("IMMEDIATE", () => {
        db.changes("DELETE FROM knowledge WHERE name = ? AND model <> ?", name, model);
        db.changes("INSERT OR IGNORE INTO knowledge VALUES (?, ?, ?, 0)", name, model, crypto.randomUUID());
      });
    },

    async fingerprints() {
      type Found = { id: string; fingerprint: string };
      const found = db.rows<Found>("SELECT id, fingerprint FROM documents WHERE name = ?", name);
      return new Map(found.map(({ id, fingerprint }) => [id, fingerprint]));
    },

    write: async (model, { put, remove, isWhole }) =>
      db.transaction("IMMEDIATE", () => {
        const revise = "UPDATE knowledge SET revision = ?, is_whole = is_whole OR ? WHERE name = ? AND model = ?";
        if (db.changes(revise, crypto.randomUUID(), Number(isWhole), name, model) === 0) return false;
        for (const id of [...remove, ...put.map((document) => document.id)])
          db.changes("DELETE FROM documents WHERE name = ? AND id = ?", name, id);
        for (const { id, fingerprint, passages } of put) {
          db.changes("INSERT INTO documents VALUES (?, ?, ?)", name, id, fingerprint);
          for (const { passage, words, vector } of passages) {
            // An empty buffer would be bound as NULL.
            const insert = "INSERT INTO passages VALUES (NULL, ?, ?, coalesce(?, x''), ?, ?)";
            db.changes(insert, name, id, bytesOf(words), vector ? bytesOf(vector) : null, JSON.stringify(passage));
          }
        }
        return true;
      }),

    async numbers() {
      const all = "SELECT json_group_array(number ORDER BY number) AS list FROM passages WHERE name = ?";
      return JSON.parse(db.rows<{ list: string }>(all, name)[0]?.list ?? "[]");
    },

    async rows(numbers) {
      type Found = { number: number; words: Uint8Array; vector: Uint8Array | null };
      const found = db.rows<Found>(`SELECT number, words, vector ${AMONG_NUMBERS}`, JSON.stringify(numbers));
      return found.map(({ number, words, vector }) => ({
        number,
        words: new Uint32Array(bufferOf(words)),
        vector: vector ? new Float32Array(bufferOf(vector)) : undefined,
      }));
    },

    passages: async (numbers) => db.rows(`SELECT number, document, json ${AMONG_NUMBERS}`, JSON.stringify(numbers)),

    similarities: async (vector, rows) =>
      new Float32Array(rows.length).map((_, at) => similarity(vector, rows[at]?.vector as Float32Array)),

    close: async () => db.close(),
  };
}
