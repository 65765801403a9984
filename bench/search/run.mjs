// What indexing and searching cost at 10,000 and 100,000 passages.
//
//   node bench/search/run.mjs [sqlite] [postgres]
//
// The text is made up, with the word frequencies of a real language. The embedding model is a stand-in that gives 384
// numbers at once, so the figures are the index's own. PostgreSQL is started here, and POSTGRES_BIN must have pgvector.
import { join } from "node:path";
import { knowledge } from "loopwright/nodes";
import { duration, figure, inTempFolder, median, table, timed, verdict } from "../harness.mjs";

const SIZES = [10_000, 100_000];
const [VOCABULARY, WORDS, DIMENSIONS, SEARCHES] = [50_000, 80, 384, 15];

let seed = 1;
function random() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}

const vocabulary = Array.from({ length: VOCABULARY }, () =>
  String.fromCharCode(...Array.from({ length: 3 + random() * 6 }, () => 97 + random() * 26)),
);
const textOf = (length) => Array.from({ length }, () => vocabulary[Math.floor(VOCABULARY ** random()) - 1]).join(" ");

function standIn(texts) {
  return texts.map(() => new Float32Array(DIMENSIONS).map(() => random() - 0.5));
}
standIn.id = "stand-in";

/** Another process does PostgreSQL's work, so the clock is read as well as this one's CPU time. */
async function clocked(work) {
  const began = performance.now();
  const { micros } = await timed(work);
  return { cpu: micros, clock: 1000 * (performance.now() - began) };
}

async function measure(index, size) {
  const list = Array.from({ length: size }, (_, id) => ({ id: String(id), text: textOf(WORDS) }));
  const documents = knowledge(list, { index, embeddingModel: standIn });
  const indexing = await clocked(() => documents.update());
  const searches = [];
  while (searches.length <= SEARCHES) searches.push(await clocked(() => documents.search(textOf(8))));
  await documents.close();
  const [first, ...later] = searches;
  const search = { cpu: median(later.map(({ cpu }) => cpu)), clock: median(later.map(({ clock }) => clock)) };
  return { indexing, first, search };
}

const BACKENDS = {
  sqlite: (size) => inTempFolder((folder) => measure(join(folder, "index.db"), size)),
  async postgres(size) {
    const postgres = await (await import("../../test/cluster/servers.mjs")).startPostgres();
    return measure(await postgres.database(), size).finally(() => postgres.stop());
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BACKENDS);
const show = ({ clock, cpu }) => `${duration(clock)} (${duration(cpu)})`;
for (const name of chosen) {
  const results = [];
  for (const size of SIZES) results.push(await BACKENDS[name](size));
  const rows = results.map((result, at) => [figure(SIZES[at]), ...Object.values(result).map(show)]);
  console.log(table([`${name}: clock (CPU)`, "Indexing", "First search", "Later searches"], rows));
  const by = name === "sqlite" ? "cpu" : "clock";
  const ratio = results[1].indexing[by] / results[0].indexing[by];
  console.log(`\nTen times the passages cost ${figure(ratio)} times as much. At most 12: ${verdict(ratio <= 12)}\n`);
}
