import { expect, test } from "vitest";
import { z } from "zod";
import { read } from "./read.ts";

const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
const messageFor = async (reply, schema = z.unknown()) => (await read(schema, reply)).problems[0].message;

test("a 5 MB reply is read whole", async () => {
  const items = Array.from({ length: 50_000 }, (_, id) => ({ id, text: "x".repeat(80) }));
  const { output } = await read(z.array(z.object({ id: z.int(), text: z.string() })), `Here: ${JSON.stringify(items)}`);
  expect(output).toHaveLength(50_000);
  expect(output.at(-1)).toEqual(items.at(-1));
});

test("a reply past the length limit is refused, with the limit", async () => {
  expect(await messageFor(`"${"x".repeat(10_000_000)}"`)).toContain("longer than 10000000 characters");
});

test("100 levels are read and 101 are refused, with the limit", async () => {
  expect((await read(z.unknown(), nested(100))).output).toEqual(JSON.parse(nested(100)));
  expect(await messageFor(nested(101))).toContain("more than 100 levels");
  expect(await messageFor("[".repeat(100_000))).toContain("more than 100 levels");
});

test("200,000 values are read, and more are refused however they are packed", async () => {
  const ones = (count) => JSON.stringify(Array(count).fill(1));
  expect((await read(z.unknown(), ones(199_999))).output).toHaveLength(199_999);
  const half = ones(100_001);
  for (const [reply, schema] of [
    [ones(200_000), z.unknown()],
    [`${half} ${half}`, z.unknown()],
    [JSON.stringify([half, half]), z.array(z.array(z.int()))],
  ]) {
    expect(await messageFor(reply, schema)).toContain("more than 200000 values");
  }
});

test("a flood of stray brackets is refused, with the limit", async () => {
  expect(await messageFor("{".repeat(100_000))).toContain("more than 10000 separate");
});

test("a flood of faults gives a short list", async () => {
  const { problems } = await read(z.array(z.string()), JSON.stringify(Array(100_000).fill(1)));
  expect(problems).toHaveLength(50);
});

test("a flood of repairs is made in full and reported in short", async () => {
  const { output, repairs } = await read(z.array(z.int()), JSON.stringify(Array(1000).fill("1")));
  expect(output).toEqual(Array(1000).fill(1));
  expect(repairs).toHaveLength(50);
});

test("a problem quotes only the start of a long value", async () => {
  const { problems } = await read(z.array(z.int()), JSON.stringify(["😀".repeat(10_000)]));
  expect(problems[0].received).toMatch(/^"(?:😀){39}…$/u);
});
