// Measures how well `confidence` ranks answers on the SNIPS benchmark, and a `cascade` beside each of its models alone.
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { cascade, generate } from "loopwright/nodes";
import { table } from "../harness.mjs";
import { keepingReplies } from "../models/kept-replies.mjs";
import { readIntent, sameWords } from "./data.mjs";

const USAGE = `node bench/snips/confidence.mjs FOLDER --model NAME [options]
  --dearer NAME     a second model, which is measured alone and after the first in a cascade
  --skip N          requests that are left out at the start of each validation file (20, as run.mjs has those)
  --requests N      from each validation file (30)
  --replies FOLDER  keeps the models' replies, so that a second run pays for none of them`;

const names = ["model", "dearer", "skip", "requests", "replies"];
const { values: flags, positionals } = parseArgs({
  options: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
  allowPositionals: true,
});
const [folder] = positionals;
const [skip, requests] = [Number(flags.skip ?? 20), Number(flags.requests ?? 30)];
if (!folder || !flags.model || !(skip >= 0 && requests >= 1)) {
  console.error(USAGE);
  process.exit(2);
}

const CALL = { prompt: "Extract the details of the request.", settings: { temperature: 0, maxTokens: 200 } };
const intents = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
const cases = intents.flatMap(({ name }) => {
  const { schema, train, validate } = readIntent(folder, name);
  const examples = train.slice(0, 70);
  return validate.slice(skip, skip + requests).map((request) => ({ ...request, schema, examples }));
});

/** Answers every case with one model, or with a cascade of several. `tokens` holds what each model used. */
async function measure(...modelNames) {
  const tokens = Object.fromEntries(modelNames.map((name) => [name, 0]));
  /** The log-probability of each reply, in the order of the calls. */
  const sums = [];
  const models = modelNames.map((name) => {
    const kept = keepingReplies(name, flags.replies);
    return async (request) => {
      const reply = await kept(request);
      tokens[name] += reply.usage?.totalTokens ?? 0;
      sums.push(reply.logprobs?.reduce((sum, { logprob }) => sum + logprob, 0));
      return reply;
    };
  });
  const model = models.length > 1 ? cascade(models) : models[0];
  const answers = [];
  for (const { input: source, output: wanted, schema, examples } of cases) {
    const { output, confidence, doubts } = await generate({ ...CALL, model, schema, source, examples }).catch(noAnswer);
    const keys = Object.keys({ ...wanted, ...output });
    const isRight = keys.every((key) => sameWords(output[key] ?? "", wanted[key] ?? ""));
    answers.push({ isRight, confidence, isDoubted: doubts.length > 0, sum: sums.at(-1) });
  }
  return { answers, tokens };
}

/** A server that is down says nothing about the method. A reply that cannot be used counts as no values. */
function noAnswer(error) {
  if (!/no usable reply|cut off at the token limit/.test(error.message)) throw error;
  return { output: {}, confidence: 0, doubts: [error] };
}

/** How often a right answer ranks above a wrong one. A tie counts half, so 0.5 is chance. */
function auroc(answers, rank) {
  const [right, wrong] = [true, false].map((isRight) => answers.filter((each) => each.isRight === isRight).map(rank));
  const wins = right.flatMap((a) => wrong.map((b) => (a > b ? 1 : a < b ? 0 : 0.5)));
  return (wins.reduce((sum, win) => sum + win, 0) / wins.length).toFixed(3);
}

const rightOf = (answers) => `${answers.filter(({ isRight }) => isRight).length} of ${answers.length}`;

const alone = await measure(flags.model);
const SIGNALS = {
  confidence: ({ confidence }) => confidence,
  "the last reply's log-probability": ({ sum }) => sum,
  "having no doubts": ({ isDoubted }) => Number(!isDoubted),
};
const ranked = Object.entries(SIGNALS).map(([name, rank]) => {
  const surest = alone.answers.toSorted((a, b) => rank(b) - rank(a)).slice(0, cases.length / 4);
  return [name, auroc(alone.answers, rank), rightOf(surest)];
});
console.log(`Wholly right: ${rightOf(alone.answers)}.\n`);
console.log(table(["Ranked by", "AUROC", "Right, of the surest quarter"], ranked));

if (flags.dearer) {
  const both = [flags.model, flags.dearer];
  const results = { [both[0]]: alone, [both[1]]: await measure(both[1]), cascade: await measure(...both) };
  const rows = Object.entries(results).map(([name, { answers, tokens }]) => [
    name,
    rightOf(answers),
    ...both.map((model) => tokens[model] ?? 0),
  ]);
  console.log(`\n${table(["Model", "Wholly right", ...both.map((name) => `Tokens of ${name}`)], rows)}`);
}
