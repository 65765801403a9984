// What indexing and searching cost at 10,000 and 100,000 passages, and a search beside Mastra's vector store.
//
//   node bench/search/run.mjs                      SQLite, and Mastra at the same recall. It needs bench/peers and Node 24
//   node bench/search/run.mjs --postgres           PostgreSQL, which is started here. POSTGRES_BIN must have pgvector
//   node bench/search/run.mjs --approximate 10000  Mastra with its approximate index, which takes minutes to build
//
// The embedding model is a stand-in, so the figures are the index's own.
import assert from "node:assert/strict";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { knowledge } from "loopwright/nodes";
import { compare, duration, figure, inTempFolder, median, QUICK, table, timed, verdict } from "../harness.mjs";
import { makeUp } from "./passages.mjs";

const SIZES = QUICK ? [100, 1000] : [10_000, 100_000];
const SEARCHES = { queries: 15, limit: 10 };
const MOST_GROWTH = 12;

const { values: flags } = parseArgs({ options: { postgres: { type: "boolean" }, approximate: { type: "string" } } });

/** Another process does PostgreSQL's work, so there the clock is read. */
async function cost(work) {
  const { result, micros, clockMicros } = await timed(work);
  return { result, micros: flags.postgres ? clockMicros : micros };
}

/** `search` is timed. `searchByVector` shows the recall, if that is another search. */
async function measure(queries, { index, search, searchByVector }) {
  const indexing = await cost(index);
  const first = await cost(() => search(queries[0]));
  const times = [];
  let [answered, found] = [0, 0];
  for (const query of queries) {
    const { result, micros } = await cost(() => search(query));
    assert.equal(result.length, SEARCHES.limit);
    times.push(micros);
    answered += Number(result[0].id === query.answer);
    const hits = searchByVector ? await searchByVector(query) : result;
    found += hits.filter(({ id }) => query.nearest.includes(id)).length;
  }
  const recall = found / (queries.length * SEARCHES.limit);
  return { indexing: indexing.micros, first: first.micros, times, recall, isRight: answered === queries.length };
}

async function measureOurs({ passages, queries, embeddingModel }, index) {
  const documents = knowledge(passages, { index, embeddingModel });
  const { limit } = SEARCHES;
  const result = await measure(queries, {
    index: async () => assert.equal((await documents.update()).indexed, passages.length),
    search: ({ text }) => documents.search(text, { limit }),
    searchByVector: ({ wordless }) => documents.search(wordless, { limit }),
  });
  await documents.close();
  assert.deepEqual([result.isRight, result.recall], [true, 1]);
  return result;
}

async function onSqlite(made) {
  return inTempFolder((folder) => measureOurs(made, join(folder, "index.db")));
}

async function onPostgres(made) {
  const postgres = await (await import("../../test/cluster/servers.mjs")).startPostgres();
  return measureOurs(made, await postgres.database()).finally(() => postgres.stop());
}

async function compareWithMastra({ passages, queries }, ours, isApproximate) {
  const { mastraStore } = await import("../peers/vector-store.mjs");
  const theirs = await inTempFolder(async (folder) => {
    const store = await mastraStore(join(folder, "mastra.db"), { isApproximate, dimension: queries[0].vector.length });
    const search = ({ vector }) => store.search(vector, SEARCHES.limit);
    return measure(queries, { index: () => store.add(passages), search }).finally(store.close);
  });
  assert(isApproximate || theirs.isRight);
  const recalls = `recall ${figure(100 * theirs.recall)}%, ours ${figure(100 * ours.recall)}%`;
  compare({
    work: `a search in ${figure(passages.length)} passages`,
    beside: `Mastra on libsql, ${isApproximate ? "approximate" : "exact"} (${recalls})`,
    ours: ours.times,
    theirs: theirs.times,
    timesAsFast: 1,
  });
  console.log(`\nIndexing took ${duration(ours.indexing)}, and Mastra's ${duration(theirs.indexing)}.`);
}

const measureBackend = flags.postgres ? onPostgres : onSqlite;
// Warms up, so that the smaller size does not pay for loading and compiling.
await measureBackend(makeUp(SIZES[0] / 10, SEARCHES));

if (flags.approximate) {
  const made = makeUp(Number(flags.approximate), SEARCHES);
  await compareWithMastra(made, await measureBackend(made), true);
} else {
  const small = await measureBackend(makeUp(SIZES[0], SEARCHES));
  const made = makeUp(SIZES[1], SEARCHES);
  const large = await measureBackend(made);
  const rows = [small, large].map(({ indexing, first, times }, at) => [
    figure(SIZES[at]),
    ...[indexing, first, median(times)].map(duration),
  ]);
  const title = flags.postgres ? "PostgreSQL, by the clock" : "SQLite, CPU time";
  console.log(table([title, "Indexing", "First search", "Later searches"], rows));
  const growth = large.indexing / small.indexing;
  const limit = `At most ${MOST_GROWTH}: ${verdict(growth <= MOST_GROWTH)}`;
  console.log(`\nIndexing ten times the passages costs ${figure(growth)} times as much. ${limit}\n`);
  if (!flags.postgres) await compareWithMastra(made, large, false);
}
