// Many calls against a server that accepts 20 requests in any second, with and without a `limit`.
//
//   node bench/models/rate-limit.mjs [calls] [concurrency]    the defaults are 1,000 and 32, which takes about two minutes
import { generate, model } from "loopwright/nodes";
import { mockServer } from "loopwright/testing";

const PER_SECOND = 20;
const MOST_TIMES_THE_LEAST = 1.25;

const [calls = 1000, concurrency = 32] = process.argv.slice(2).map(Number);
if (!Number.isInteger(calls) || calls <= PER_SECOND) throw new Error(`Give a number of calls above ${PER_SECOND}.`);

/** The first 20 requests may go at once, and each further 20 a second later. */
const leastSeconds = Math.ceil(calls / PER_SECOND) - 1;

async function measure(limit) {
  const server = await mockServer(({ messages }) => messages.at(-1).content, { requestsPerSecond: PER_SECOND });
  const limited = model(server.modelName, { limit });
  let next = 0;
  let right = 0;
  async function work() {
    while (next < calls) {
      const prompt = `Row ${next++}`;
      const { output } = await generate({ model: limited, prompt }).catch((error) => ({ output: error }));
      if (output === prompt) right++;
    }
  }
  const started = performance.now();
  await Promise.all(Array.from({ length: concurrency }, work));
  const seconds = (performance.now() - started) / 1000;
  await server.close();
  return {
    limit: limit ? `${limit.requestsPerMinute} a minute` : "none",
    lost: calls - right,
    "429s": server.requests.length - right,
    seconds: Number(seconds.toFixed(1)),
    "times the least": Number((seconds / leastSeconds).toFixed(2)),
  };
}

// The first call loads the HTTP client, which is no part of what is measured.
const warmUp = await mockServer(["ok"]);
await generate({ model: warmUp.model, prompt: "Hello" });
await warmUp.close();

const rows = [await measure(undefined), await measure({ requestsPerMinute: PER_SECOND * 60 })];
console.log(`${calls} calls at ${PER_SECOND} a second need at least ${leastSeconds} s.`);
console.table(rows);
if (rows.some((row) => row.lost > 0 || row["times the least"] > MOST_TIMES_THE_LEAST)) process.exitCode = 1;
