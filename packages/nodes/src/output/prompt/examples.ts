// Checks a caller's examples, and chooses the ones to send with an input.
import { createHash } from "node:crypto";
import type MiniSearch from "minisearch";
import type { Problem } from "../../../../models/src/error.ts";
import { isFields } from "../../../../models/src/fields.ts";
import type { Contract } from "../contract.ts";
import { renderProblems } from "../feedback.ts";
import { readValue } from "../read.ts";
import { repair } from "../reader/repair.ts";
import { show } from "../reader/values.ts";
import { forEachToken } from "../source/tokens.ts";

export interface Example {
  /** It stands for the source if there is one, and else for the prompt. */
  readonly input: string;
  /** What the model should reply. It is checked against the schema. */
  readonly output: unknown;
}

/** An example as the model is shown it. */
export interface Exchange {
  input: string;
  reply: string;
}

export interface ExampleSet {
  /** Stands for the whole list in the identity of a call. */
  readonly digest: string;
  /** The examples for one voter, nearest last. Rejects if any example of the list fails the schema. */
  choose(input: string, voter: number, votes: number): Promise<Exchange[]>;
}

const MOST_EXAMPLES = 8;
/** About 3,000 tokens of English. */
const MOST_CHARACTERS = 12_000;
/** How many of the search's results are considered, and how much of a text it reads. */
const CANDIDATES = 200;
const SEARCHED_CHARACTERS = 4000;
const LISTS_KEPT = 16;

/** By content, since a function of the state makes a new list each time, and a caller may add to an old one. */
const sets = new WeakMap<object, Map<string, ExampleSet>>();
const NO_SCHEMA = {};

/** Throws for what can be seen at once. A schema may be async, so its own validation waits for `choose`. */
export function toExampleSet(where: string, examples: unknown, contract: Contract | undefined): ExampleSet | undefined {
  if (!Array.isArray(examples)) {
    throw new TypeError(`${where}: "examples" must be a list of { input, output }, but it is ${show(examples)}.`);
  }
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
    const { default: Index } = await import("minisearch");
    const index = new Index({ fields: ["input"], tokenize: searchTerms, processTerm: (term) => term });
    index.addAll(examples.map(({ input }, id) => ({ id, input })));
    return index;
  }

  let index: Promise<MiniSearch> | undefined;
  return {
    digest,
    async choose(input, voter, votes) {
      // An async validator may fail for a passing reason, so a failure is not kept.
      index ??= prepare().catch((error) => {
        index = undefined;
        throw error;
      });
      const ranked = rank(await index, input, MOST_EXAMPLES * (votes + 1));
      return withinAllowance(forVoter(ranked, voter, votes).map((id) => exchanges[id] as Exchange)).reverse();
    },
  };
}

/** JSON on one line, with the spaces that models write after commas and colons. */
function toSpacedJson(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
}

/** Words, and pairs of words, so that the same phrasing counts for more than the same vocabulary. */
function searchTerms(text: string): string[] {
  const words: string[] = [];
  forEachToken(text.slice(0, SEARCHED_CHARACTERS), (token) => /[\p{L}\p{N}]/u.test(token) && words.push(token));
  return [...new Set([...words, ...words.slice(1).map((word, i) => `${words[i]} ${word}`)])];
}

/**
 * The ids of the `count` best examples. Each next one is that which shares the most with the input, where rare terms
 * weigh more, and a term weighs half as much each time that it has been shown. So together they cover the whole input.
 */
function rank(index: MiniSearch, input: string, count: number): number[] {
  const results = index.search(input);
  const frequency = new Map<string, number>();
  for (const { terms } of results) for (const term of terms) frequency.set(term, (frequency.get(term) ?? 0) + 1);
  const weights = new Map([...frequency].map(([term, n]) => [term, Math.log(1 + index.documentCount / n)]));

  const candidates = results.slice(0, CANDIDATES);
  const ranked = new Set<number>();
  while (ranked.size < count && candidates.length > 0) {
    const scores = candidates.map(({ terms }) => terms.reduce((sum, term) => sum + (weights.get(term) ?? 0), 0));
    for (const { id, terms } of candidates.splice(scores.indexOf(Math.max(...scores)), 1)) {
      ranked.add(id);
      for (const term of terms) weights.set(term, (weights.get(term) ?? 0) / 2);
    }
  }
  // An example with no word in common still shows the form of an answer.
  for (let id = 0; id < index.documentCount && ranked.size < count; id++) ranked.add(id);
  return [...ranked];
}

/** The first voter gets the nearest. Each other gets two of the nearest four, and then examples that no one else has. */
function forVoter(ranked: readonly number[], voter: number, votes: number): readonly number[] {
  if (voter === 0) return ranked;
  const near = ranked.slice(0, 4).filter((_, i) => i % 2 === voter % 2);
  const own = ranked.slice(MOST_EXAMPLES).filter((_, i) => i % (votes - 1) === voter - 1);
  // With a short list, the order is all that can differ.
  const turn = voter % ranked.length;
  return [...new Set([...near, ...own, ...ranked.slice(turn), ...ranked])];
}

function withinAllowance(nearestFirst: readonly Exchange[]): Exchange[] {
  const size = ({ input, reply }: Exchange) => input.length + reply.length;
  const chosen: Exchange[] = [];
  let left = MOST_CHARACTERS;
  for (const exchange of nearestFirst) {
    if (chosen.length === MOST_EXAMPLES || size(exchange) > left) continue;
    chosen.push(exchange);
    left -= size(exchange);
  }
  // If every example is over the allowance, the shortest is still better than none.
  return chosen.length > 0 ? chosen : nearestFirst.toSorted((a, b) => size(a) - size(b)).slice(0, 1);
}
