// Shows that reading a reply takes time in proportion to its length, whatever its shape.
// Run `npm run build`, then `node bench/output/reader.mjs`. An argument keeps only the shapes whose names contain it.

import { generate } from "loopwright/nodes";
import { z } from "zod";
import { timedRounds } from "../harness.mjs";

const SMALL = 500_000;
const ROUNDS = 3;

const Item = z.object({ id: z.int(), name: z.string(), tags: z.array(z.string()).optional() });
const Items = z.array(Item);
const Texts = z.array(z.string());
const Tagged = z.array(
  z.discriminatedUnion(
    "kind",
    ["a", "b", "c"].map((kind) => z.object({ kind: z.literal(kind), id: z.int() })),
  ),
);

const fill = (unit, size) => unit.repeat(Math.ceil(size / unit.length));
const list = (item, size) => `[${fill(`${item},`, size)}${item}]`;
const keys = (size, prefix) => Array.from({ length: size / 26 }, (_, i) => `"${prefix}${i}":1`.padEnd(25)).join(",");
/** As many passages as the limit allows in the large reply, and a tenth of that in the small one. */
const passages = (size, make) => Array.from({ length: size / 1100 }, (_, i) => make(i).padEnd(1100)).join("");

/** Spaced out to stay just inside the limit on values, where a reply costs the most. */
const most = (item, values, size) => list(item.padEnd(values * 26 - 1), size);

/** Each is a name, a schema, and a reply of about `size` characters. */
const SHAPES = [
  ["clean records", Items, (size) => most('{"id":1,"name":"Kettle","tags":["kitchen","steel"]}', 6, size)],
  ["records that each need repair", Items, (size) => most("{ID:'1',name:'Kettle',tags:None,}", 4, size)],
  ["records of a union", Tagged, (size) => most('{"kind":"c","id":1}', 3, size)],
  ["any JSON", z.json(), (size) => most('{"a":[null]}', 3, size)],
  ["too many values", z.array(z.int().min(5)), (size) => list("1", size)],
  ["one string, all escapes", Texts, (size) => `["${fill("\\n", size)}"]`],
  ["the answer encoded twice", Texts, (size) => JSON.stringify(most('"kettle"', 1, size * 0.92))],
  ["prose, then the answer", Item, (size) => `${fill('It\'s "so". ', size)}{"id":1,"name":"a"}`],
  ["unknown keys", Item, (size) => `{"id":1,"name":"a",${keys(size, "k")}}`],
  ["the same answer, over and over", Item, (size) => passages(size, () => '{"id":1,"name":"a"}')],
  ["different answers", Item, (size) => passages(size, (i) => `{"id":${i},"name":"a"}`)],
  ["every item of the wrong type", Texts, (size) => most("1", 1, size)],
  ["every item out of range", z.array(z.int().min(5)), (size) => most("1", 1, size)],
  ["cut at the very end", Items, (size) => most('{"id":1,"name":"Kettle"}', 3, size).slice(0, -1)],
  ["open square brackets", Items, (size) => fill("[", size)],
  ["open braces", Item, (size) => fill("{", size)],
  ["broken objects, nested", Item, (size) => passages(size, () => '{"a": oops') + fill("}", size / 1100)],
  ["values, then stray closers", Item, (size) => passages(size, (i) => `[${i}, 0] "`) + fill("}", size / 1100)],
  ["closing think tags", Item, (size) => passages(size, () => "</think>“")],
  ["space, then think blocks", Item, (size) => `${fill(" ", size)}.${fill("<think></think>", size / 40)}`],
  ["open comments", Item, (size) => `{${fill("/* ", size)}`],
  ["one number", z.array(z.number()), (size) => `["1.${fill("0", size)}1"]`],
  ["white space", Item, (size) => `{"id":1,"name":"a"}${fill(" ", size)}.`],
];

async function measure(schema, reply) {
  const { result, micros } = await timedRounds(ROUNDS, () =>
    generate({ model: () => reply, schema, prompt: "Go", maxAttempts: 1 }).then(
      () => "read",
      (error) => (error.code === "invalid_output" ? "refused" : Promise.reject(error)),
    ),
  );
  return { outcome: result, ms: micros / 1000 };
}

console.log(`Node ${process.versions.node}; CPU time, median of ${ROUNDS}\n`);
console.log("| Reply | Outcome | 0.5 MB | 5 MB | Ratio |\n|---|---|---|---|---|");
for (const [name, schema, make] of SHAPES.filter(([name]) => name.includes(process.argv[2] ?? ""))) {
  const small = await measure(schema, make(SMALL));
  const large = await measure(schema, make(SMALL * 10));
  const ratio = (large.ms / small.ms).toFixed(1);
  console.log(`| ${name} | ${large.outcome} | ${small.ms.toFixed(1)} ms | ${large.ms.toFixed(1)} ms | ${ratio} |`);
}
