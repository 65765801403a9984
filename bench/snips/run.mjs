// Measures `source`, `examples` and `votes` on the SNIPS benchmark. docs/real-model.md has the method.
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { workflow } from "loopwright";
import { evaluate } from "loopwright/batch";
import { z } from "zod";
import { keepingReplies } from "../models/kept-replies.mjs";
import { isInText, readIntent, sameWords } from "./data.mjs";
import { METHODS } from "./methods.mjs";

const USAGE = `node bench/snips/run.mjs FOLDER [options]
  --model NAME      the default is LOOPWRIGHT_MODEL
  --intents A,B     the default is every intent in the folder
  --rows A,B        of ${Object.keys(METHODS).join(", ")}; the default is all
  --requests N      from the start of each validation file (20)
  --examples N      from the start of each training file (70)
  --replies FOLDER  keeps the model's replies, so that a second run pays for none of them`;

const names = ["model", "intents", "rows", "requests", "examples", "replies"];
const { values: flags, positionals } = parseArgs({
  options: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
  allowPositionals: true,
});
const [folder] = positionals;
const name = flags.model ?? process.env.LOOPWRIGHT_MODEL;
const rows = flags.rows?.split(",") ?? Object.keys(METHODS);
const [requests, exampleCount] = [Number(flags.requests ?? 20), Number(flags.examples ?? 70)];
if (!folder || !name || !rows.every((row) => Object.hasOwn(METHODS, row)) || !(requests >= 1 && exampleCount >= 1)) {
  console.error(USAGE);
  process.exit(2);
}

const folders = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
const intents = (flags.intents?.split(",") ?? folders.map((entry) => entry.name)).map((each) =>
  readIntent(folder, each),
);
const model = keepingReplies(name, flags.replies);

async function evaluateRow(row, { schema, train, validate }) {
  const examples = train.slice(0, exampleCount);
  async function extract({ text }, ctx) {
    const call = { schema, ctx, settings: { temperature: 0, maxTokens: 200 } };
    const { output, unsure } = await METHODS[row]({ text, call, examples });
    return { slots: output, sure: unsure.length === 0 };
  }
  const flow = workflow({
    name: row,
    state: z.object({
      text: z.string(),
      slots: z.record(z.string(), z.string()).default({}),
      sure: z.boolean().optional(),
    }),
    start: "extract",
    nodes: { extract },
    edges: { extract: "end" },
  });
  const report = await evaluate(flow, {
    cases: validate
      .slice(0, requests)
      .map(({ input, output }) => ({ input: { text: input }, expected: { slots: output } })),
    deps: { model },
    concurrency: 1,
    score(result) {
      const { right, given, wanted } = countValues(result);
      return right === given && right === wanted;
    },
  });
  // A server that is down says nothing about the method. A reply that cannot be used counts as no values.
  const broken = report.cases.find(
    ({ error }) => error && !/no usable reply|cut off at the token limit/.test(error.message),
  );
  if (broken || report.stopped) throw new Error((broken?.error ?? report.stopped).message);
  return report.cases;
}

function countValues({ input, expected: { slots: wanted }, got }) {
  const given = Object.entries(got?.slots ?? {});
  return {
    right: given.filter(([key, value]) => Object.hasOwn(wanted, key) && sameWords(value, wanted[key])).length,
    given: given.length,
    wanted: Object.keys(wanted).length,
    invented: given.filter(([, value]) => !isInText(value, input.text)).length,
  };
}

const sum = (cases, count) => cases.reduce((total, each) => total + count(each), 0);
const total = (cases, kind) => sum(cases, (each) => countValues(each)[kind]);
const slotF1 = (cases) => ((200 * total(cases, "right")) / (total(cases, "given") + total(cases, "wanted"))).toFixed(1);
const exact = (cases) => `${sum(cases, ({ score }) => score)} of ${cases.length}`;
const perRequest = (cases, counter) => sum(cases, ({ usage }) => usage[counter] ?? 0) / cases.length;
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

const header = ["Row", "Slot F1", ...intents.map((each) => each.name), "Exact", "Not in the text", "Calls", "Tokens"];
printRow(header);
printRow(header.map(() => "---"));
let voted;
for (const row of rows) {
  const byIntent = [];
  for (const intent of intents) byIntent.push(await evaluateRow(row, intent));
  const cases = byIntent.flat();
  if (row === "votes") voted = cases;
  const invented = `${total(cases, "invented")} of ${total(cases, "given")}`;
  const spent = [perRequest(cases, "requests").toFixed(2), perRequest(cases, "totalTokens").toFixed(0)];
  printRow([row, slotF1(cases), ...byIntent.map(slotF1), exact(cases), invented, ...spent]);
}
if (voted) {
  const [sure, unsure] = [true, false].map((wanted) => voted.filter(({ got }) => Boolean(got?.sure) === wanted));
  console.log(`\nWith votes, exactly right: ${exact(sure)} with an empty unsure, and ${exact(unsure)} of the rest.`);
}
