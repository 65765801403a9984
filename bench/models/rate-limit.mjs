// Many calls against a server that accepts 20 requests in any second, with and without a `limit`.
//
//   node bench/models/rate-limit.mjs [calls] [concurrency]    the defaults are 400 and 32, which takes about 40 seconds
import assert from "node:assert/strict";
import { generate, model } from "loopwright/nodes";
import { mockServer } from "loopwright/testing";
import pLimit from "p-limit";
import { compare, QUICK, timed } from "../harness.mjs";

const PER_SECOND = 20;
const MOST_TIMES_THE_LEAST = 1.25;

const [calls = QUICK ? 30 : 400, concurrency = 32] = process.argv.slice(2).map(Number);
if (!Number.isInteger(calls) || calls <= PER_SECOND) throw new Error(`Give a number of calls above ${PER_SECOND}.`);

/** The first 20 requests may go at once, and each further 20 a second later. */
const leastSeconds = Math.ceil(calls / PER_SECOND) - 1;

async function measure(limit) {
  const server = await mockServer(({ messages }) => messages.at(-1).content, { requestsPerSecond: PER_SECOND });
  const limited = model(server.modelName, { limit });
  const prompts = Array.from({ length: calls }, (_, row) => `Row ${row}`);
  const ask = async (prompt) => (await generate({ model: limited, prompt })).output;
  const { result, clockMicros } = await timed(() => pLimit(concurrency).map(prompts, ask));
  await server.close();
  assert.deepEqual(result, prompts);
  compare({
    work: `${calls} calls under a server's rate limit, ${limit ? "with a" : "with no"} \`limit\``,
    beside: "the least that the server allows",
    ours: clockMicros,
    theirs: leastSeconds * 1e6,
    atMost: MOST_TIMES_THE_LEAST,
  });
}

// The first call loads the HTTP client, which is no part of what is measured.
const warmUp = await mockServer(["ok"]);
await generate({ model: warmUp.model, prompt: "Hello" });
await warmUp.close();

await measure(undefined);
await measure({ requestsPerMinute: PER_SECOND * 60 });
