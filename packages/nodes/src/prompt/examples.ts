// Checks a caller's examples. Each list is checked and indexed once.
import { createHash } from "node:crypto";
import { isFields, show } from "@loopwright/base";
import type { Problem } from "@loopwright/models";
import type { Contract } from "../contract.ts";
import { renderProblems } from "../feedback.ts";
import { readValue } from "../read.ts";
import { repair } from "../reader/repair.ts";
import { type Coverage, learnCoverage } from "../source/coverage.ts";
import { type ChooseNearest, type Exchange, indexExamples } from "./nearest.ts";

export interface Example {
  /** It stands for the source if there is one, and else for the prompt. */
  readonly input: string;
  /** What the model should reply. It is checked against the schema. */
  readonly output: unknown;
}

export interface ExampleSet {
  /** Stands for the whole list in the identity of a call. */
  readonly digest: string;
  /** The examples for one voter, nearest last. Rejects if any example of the list fails the schema. */
  choose(input: string, voter: number, votes: number): Promise<Exchange[]>;
  readonly coverage: Coverage;
}

const LISTS_KEPT = 16;

/** By content, since a function of the state makes a new list each time, and a caller may add to an old one. */
const sets = new WeakMap<object, Map<string, ExampleSet>>();
const NO_SCHEMA = {};

/** Throws for what can be seen at once. A schema may be async, so its own validation waits for `choose`. */
export function toExampleSet(
  where: string,
  examples: readonly unknown[],
  contract: Contract | undefined,
): ExampleSet | undefined {
  if (examples.length === 0) return undefined;
  const json = JSON.stringify(
    Array.from(examples, (example, i) => checkExample(`${where}: examples[${i}]`, example, contract)),
  );
  const digest = createHash("sha256").update(json).digest("hex").slice(0, 32);
  const known = sets.get(contract ?? NO_SCHEMA) ?? new Map<string, ExampleSet>();
  sets.set(contract ?? NO_SCHEMA, known);
  const set = known.get(digest) ?? createSet(where, JSON.parse(json), contract, digest);
  known.set(digest, set);
  if (known.size > LISTS_KEPT) known.delete(known.keys().next().value as string);
  return set;
}

function checkExample(what: string, example: unknown, contract: Contract | undefined): Example {
  const { input, output } = isFields(example) ? example : { input: undefined, output: undefined };
  if (typeof input !== "string" || input.trim() === "" || output === undefined) {
    throw new TypeError(`${what} must be { input, output }, with text as its input, but it is ${show(example)}.`);
  }
  if (!contract && typeof output !== "string") {
    throw new TypeError(`${what}.output must be text, since there is no schema, but it is ${show(output)}.`);
  }
  return { input, output };
}

function createSet(where: string, examples: Example[], contract: Contract | undefined, digest: string): ExampleSet {
  const misfit = (i: number, problems: readonly Problem[]) =>
    new TypeError(`${where}: examples[${i}].output does not fit the schema:\n${renderProblems(problems)}`);
  const exchanges = examples.map(({ input, output }, i): Exchange => {
    if (!contract) return { input, reply: output as string };
    const { value, problems } = repair(output, contract.shape);
    if (problems.length > 0) throw misfit(i, problems);
    return { input, reply: toSpacedJson(value) };
  });

  async function prepare() {
    for (const [i, { output }] of examples.entries()) {
      const reading = contract && (await readValue(output, contract));
      if (reading?.ok === false) throw misfit(i, reading.problems);
    }
    return indexExamples(exchanges);
  }

  let prepared: Promise<ChooseNearest> | undefined;
  let coverage: Coverage | undefined;
  return {
    digest,
    coverage(text, output) {
      coverage ??= learnCoverage(examples);
      return coverage(text, output);
    },
    async choose(input, voter, votes) {
      // An async validator may fail for a temporary reason, so a failure is not kept.
      prepared ??= prepare().catch((error) => {
        prepared = undefined;
        throw error;
      });
      return (await prepared)(input, voter, votes);
    },
  };
}

/** JSON on one line, with the spaces that models write after commas and colons. */
function toSpacedJson(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
}
