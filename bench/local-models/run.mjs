// Compares local models on the blog and fix-code examples. docs/local-models.md has the method.
import { parseArgs } from "node:util";
import { createJiti } from "jiti";
import { model } from "loopwright/nodes";
import { keepingReplies } from "../models/kept-replies.mjs";
import { functions, topics } from "./tasks.mjs";

const USAGE = `node bench/local-models/run.mjs MODEL... [options]
  --parts A,B       of speed, fix-code, blog; the default is all
  --replies FOLDER  keeps the models' replies, so that a second run pays for none of them`;

const { values: flags, positionals: names } = parseArgs({
  options: { parts: { type: "string", default: "speed,fix-code,blog" }, replies: { type: "string" } },
  allowPositionals: true,
});
const example = (name) => createJiti(import.meta.url).import(`../../examples/${name}/flow.ts`, { default: true });

/** Tokens for each second of processor time, which other programs do not take from: to read 300, and to write 48. */
async function speed(name) {
  const ask = (content, maxTokens, onDelta) =>
    model(name)({ messages: [{ role: "user", content }], settings: { maxTokens }, onDelta });
  await ask("Load.", 1);
  const now = () => process.cpuUsage().user / 1000;
  const times = [now()];
  const prompt = `${"The tide comes in and goes out. ".repeat(35)}Write a long story about it.`;
  const { usage } = await ask(prompt, 49, () => times.push(now()));
  const perSecond = (tokens, ms) => Math.round((1000 * tokens) / ms);
  const reads = perSecond(usage.inputTokens - usage.cachedTokens, times[1] - times[0]);
  return `reads ${reads}, writes ${perSecond(usage.outputTokens - 1, times.at(-1) - times[1])} tokens a second`;
}

/** How many of the inputs end well. A reply that cannot be used is a miss, and any other failure stops the benchmark. */
async function score(name, flow, inputs, isGood) {
  const deps = { model: keepingReplies(name, flags.replies, { settings: { maxTokens: 600 } }) };
  let good = 0;
  for (const input of inputs) {
    const run = await flow.run(input, { deps }).catch((error) => {
      if (!["invalid_output", "truncated"].includes(error.cause?.code)) throw error;
    });
    if (run && isGood(run.state)) good++;
  }
  return `${good} of ${inputs.length}`;
}

const PARTS = {
  speed,
  "fix-code": async (name) =>
    score(
      name,
      await example("fix-code"),
      functions.map((each) => ({ ...each, maxRounds: 2 })),
      (state) => state.passed,
    ),
  blog: async (name) =>
    score(
      name,
      await example("blog"),
      topics.map((topic) => ({ topic })),
      (state) => state.review?.approved,
    ),
};

const parts = flags.parts.split(",");
if (names.length === 0 || !parts.every((part) => Object.hasOwn(PARTS, part))) {
  console.error(USAGE);
  process.exit(2);
}
for (const name of names) {
  for (const part of parts) console.log(`${name}, ${part}: ${await PARTS[part](name)}`);
}
