// Measures healing on the model that LOOPWRIGHT_MODEL names: node bench/healing/run.mjs [replies.json]
import { writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { generate, ModelError, model } from "loopwright/nodes";
import { tasks } from "./tasks.mjs";

const name = process.env.LOOPWRIGHT_MODEL;
if (!name) {
  console.error("Set LOOPWRIGHT_MODEL, or run: scripts/local-model.sh node bench/healing/run.mjs");
  process.exit(2);
}
const settings = { temperature: 0, maxTokens: 200 };

async function attemptAll(served) {
  const results = [];
  for (const task of tasks) {
    const { schema, prompt } = task;
    const replies = [];
    const watched = async (request) => {
      const reply = await served(request);
      replies.push(reply.message.content ?? "");
      return reply;
    };
    try {
      const { output } = await generate({ model: watched, schema, prompt, settings });
      results.push({ task, replies, output });
    } catch (error) {
      // A server that is down says nothing about healing.
      if (!(error instanceof ModelError) || error.code === "provider_error") throw error;
      results.push({ task, replies, failure: error.code });
    }
    console.error(`${results.length}/${tasks.length} ${results.at(-1).failure ?? "valid"}, ${replies.length} calls`);
  }
  return results;
}

/** The first reply, as a program with no healing would read it. */
function plainly({ task, replies: [first] }) {
  try {
    return { task, replies: [first], output: task.schema.parse(JSON.parse(first)) };
  } catch {
    return { task, replies: [first] };
  }
}

const withoutRetries = ({ task, replies, output }) =>
  replies.length === 1 ? { task, replies, output } : { task, replies: [replies[0]] };

const lowerCase = (value) =>
  JSON.parse(JSON.stringify(value), (_, each) => (typeof each === "string" ? each.toLowerCase() : each));
const isValid = ({ output }) => output !== undefined;
const isCorrect = (result) =>
  isValid(result) && isDeepStrictEqual(lowerCase(result.output), lowerCase(result.task.answer));

function printTable(header, rows) {
  for (const row of [header, header.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
  console.log();
}

const healed = await attemptAll(model(name, { schemaMode: "prompt" }));
const constrained = await attemptAll(model(name));
const arms = Object.entries({
  "one plain attempt": healed.map(plainly),
  "one attempt, mended locally": healed.map(withoutRetries),
  healing: healed,
  "healing with the schema mode": constrained,
});

const share = (count) => `${count} (${Math.round((100 * count) / tasks.length)}%)`;
printTable(
  [`Of ${tasks.length} tasks`, "Valid", "Correct", "Valid but wrong", "Calls per task"],
  arms.map(([arm, results]) => {
    const [valid, correct] = [isValid, isCorrect].map((test) => results.filter(test).length);
    const calls = results.flatMap(({ replies }) => replies).length / tasks.length;
    return [arm, share(valid), share(correct), valid - correct, calls.toFixed(2)];
  }),
);
printTable(
  ["Correct, by kind", ...arms.map(([arm]) => arm)],
  [...new Set(tasks.map(({ kind }) => kind))].map((kind) => [
    kind,
    ...arms.map(([, results]) => results.filter((result) => result.task.kind === kind && isCorrect(result)).length),
  ]),
);

if (process.argv[2]) {
  writeFileSync(
    process.argv[2],
    JSON.stringify({ healed, constrained }, (key, value) => (key === "schema" ? undefined : value), 2),
  );
}
