// The same work with no engine: the floor.
import { CONCURRENCY, delay, note, upTo } from "./rows.mjs";

const apply = async (state, node) => ({ ...state, ...(await node(state)) });

export const cycle = () => ({
  async run(size) {
    let state = { n: 0, size };
    while (state.n < state.size) state = await apply(state, (s) => ({ n: s.n + 1 }));
    return state.n;
  },
});

export function runs() {
  const nodes = [(s) => ({ n: s.n + 1 }), (s) => ({ n: s.n * 2 }), (s) => ({ n: s.n - 3 })];
  return {
    async run(size) {
      const results = [];
      for (let n = 0; n < size; n++) {
        let state = { n };
        for (const node of nodes) state = await apply(state, node);
        results.push(state.n);
      }
      return results;
    },
  };
}

export const fanout = () => ({
  async run(size) {
    const double = async (item) => item * 2;
    const queue = upTo(size).entries();
    const results = new Array(size);
    const worker = async () => {
      for (const [index, item] of queue) results[index] = await double(item);
    };
    await Promise.all(upTo(CONCURRENCY).map(worker));
    return results;
  },
});

export async function sqlite(path) {
  const { default: Database } = await import("libsql");
  const database = new Database(path);
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
  database.exec("CREATE TABLE steps (run INTEGER, step INTEGER, note TEXT, PRIMARY KEY (run, step))");
  const insert = database.prepare("INSERT INTO steps VALUES (?, ?, ?)");
  let id = 0;
  return {
    async run(size) {
      id++;
      const notes = [];
      while (notes.length < size) insert.run([id, notes.push(note(notes.length)), notes.at(-1)]);
      return notes;
    },
    stored: () => database.prepare("SELECT note FROM steps WHERE run = ? ORDER BY step").pluck().all([id]),
    close: () => database.close(),
  };
}

export function waiting() {
  const wait = (s) => delay.wait({ n: s.n + 1 });
  return { run: (size) => Promise.all(upTo(size).map(async (n) => (await apply({ n }, wait)).n)) };
}
