// Times grounding as a source and its answer grow tenfold together: node bench/output/source.mjs
import { generate } from "loopwright/nodes";
import { z } from "zod";
import { timedRounds } from "../harness.mjs";

const SMALL = 100_000;
const ROUNDS = 3;
const Lines = z.array(z.object({ item: z.string(), price: z.number() }));
const Texts = z.array(z.string());
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

function receipt(size, itemOf) {
  const lines = times(size / 100, (i) => ({ item: itemOf(i), price: 1299.5 + (i % 7) }));
  const text = lines.map(({ item, price }) => `${item} costs ${price.toLocaleString("de-DE")}`.padEnd(99, " und so"));
  return [Lines, text.join("\n"), lines];
}

const CASES = {
  "a record in every 100 characters": (size) => receipt(size, (i) => `Größe ${i}`),
  "the same, with every value repeated": (size) => receipt(size, (i) => `Größe ${i % 5}`),
  "Chinese text": (size) => [
    Texts,
    times(size / 10, (i) => `我住在北京${i}号`.padEnd(10, "。")).join(""),
    times(size / 100, (i) => `北京${i}号`),
  ],
  "one word over and over, and a long near miss": (size) => [
    Texts,
    `${"a ".repeat(size / 20)}b `.repeat(10),
    ["a ".repeat(size / 20 + 1)],
  ],
};

async function measure([schema, source, answer]) {
  const reply = JSON.stringify(answer);
  const work = () => generate({ model: () => reply, schema, source, prompt: "Extract.", maxAttempts: 1 });
  return (await timedRounds(ROUNDS, work)).micros / 1000;
}

console.log(`Node ${process.versions.node}; CPU time, median of ${ROUNDS}\n`);
console.log("| Source | 100,000 characters | 1,000,000 | Ratio |\n|---|---|---|---|");
for (const [name, make] of Object.entries(CASES)) {
  const [small, large] = [await measure(make(SMALL)), await measure(make(SMALL * 10))];
  console.log(`| ${name} | ${small.toFixed(0)} ms | ${large.toFixed(0)} ms | ${(large / small).toFixed(1)} |`);
}
