// Measures healing on the model that LOOPWRIGHT_MODEL names: node bench/healing/run.mjs [replies.json]
// With KEEP_REPLIES set to a folder, a second run pays only for requests that have changed.
import { writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { generate, ModelError } from "loopwright/nodes";
import { keepingReplies } from "../models/kept-replies.mjs";
import { tasks } from "./tasks.mjs";

const name = process.env.LOOPWRIGHT_MODEL;
if (!name) {
  console.error("Name a model, as in: LOOPWRIGHT_MODEL=local node bench/healing/run.mjs");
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
function withoutHealing({ task, replies: [first] }) {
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

function printTable(header, lines) {
  for (const row of [header, header.map(() => "---"), ...lines]) console.log(`| ${row.join(" | ")} |`);
  console.log();
}

const healed = await attemptAll(keepingReplies(name, process.env.KEEP_REPLIES, { schemaMode: "prompt" }));
const constrained = await attemptAll(keepingReplies(name, process.env.KEEP_REPLIES));
const rows = Object.entries({
  "one plain attempt": healed.map(withoutHealing),
  "one attempt, repaired locally": healed.map(withoutRetries),
  healing: healed,
  "healing with the schema mode": constrained,
});

const share = (count) => `${count} (${Math.round((100 * count) / tasks.length)}%)`;
printTable(
  [`Of ${tasks.length} tasks`, "Valid", "Correct", "Valid but wrong", "Calls per task"],
  rows.map(([row, results]) => {
    const [valid, correct] = [isValid, isCorrect].map((test) => results.filter(test).length);
    const calls = results.flatMap(({ replies }) => replies).length / tasks.length;
    return [row, share(valid), share(correct), valid - correct, calls.toFixed(2)];
  }),
);
printTable(
  ["Correct, by kind", ...rows.map(([row]) => row)],
  [...new Set(tasks.map(({ kind }) => kind))].map((kind) => [
    kind,
    ...rows.map(([, results]) => results.filter((result) => result.task.kind === kind && isCorrect(result)).length),
  ]),
);

if (process.argv[2]) {
  writeFileSync(
    process.argv[2],
    JSON.stringify({ healed, constrained }, (key, value) => (key === "schema" ? undefined : value), 2),
  );
}
