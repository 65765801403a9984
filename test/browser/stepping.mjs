// A stored run of two steps, each of which waits for a line on standard input.
import { createInterface } from "node:readline";
import { workflow } from "loopwright";
import { sqliteStore } from "loopwright/sqlite";
import { z } from "zod";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const wait = async () => void (await lines.next());

const store = sqliteStore(process.argv[2]);
await workflow({
  name: "stepping",
  state: z.object({}),
  start: "first",
  nodes: { first: wait, second: wait },
  edges: { first: "second", second: "end" },
}).run({}, { store });
await store.close();
