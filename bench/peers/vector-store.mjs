// Mastra's vector store on libsql, for bench/search/run.mjs.
import { goOffline } from "./offline.mjs";

goOffline();
const { LibSQLVector } = await import("@mastra/libsql");

const indexName = "passages";
const BATCH = 1000;

/** It comes with an approximate index. Without that it compares every vector, and so misses none. */
export async function mastraStore(file, { isApproximate, dimension }) {
  const open = () => new LibSQLVector({ id: "bench", url: `file:${file}` });
  const maker = open();
  await maker.createIndex({ indexName, dimension });
  if (!isApproximate) await maker.turso.execute(`DROP INDEX ${indexName}_vector_idx`);
  await maker.close();

  const store = open();
  return {
    async add(passages) {
      for (let from = 0; from < passages.length; from += BATCH) {
        const batch = passages.slice(from, from + BATCH);
        await store.upsert({
          indexName,
          ids: batch.map(({ id }) => id),
          vectors: batch.map(({ vector }) => Array.from(vector)),
          metadata: batch.map(({ text }) => ({ text })),
        });
      }
    },
    search: (vector, topK) => store.query({ indexName, queryVector: Array.from(vector), topK }),
    close: () => store.close(),
  };
}
