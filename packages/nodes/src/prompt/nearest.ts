// Chooses the examples to send with an input: those that share its words and phrases.
import type MiniSearch from "minisearch";
import { forEachToken } from "../source/tokens.ts";

/** An example as the model is shown it. */
export interface Exchange {
  input: string;
  reply: string;
}

/** Gives the examples for one voter: all of a short list in its own order, or else the nearest, nearest last. */
export type ChooseNearest = (input: string, voter: number, votes: number) => Exchange[];

const MOST_EXAMPLES = 8;
/** About 3,000 tokens of English. */
const MOST_CHARACTERS = 12_000;
/** How many of the search's results are considered, and how much of a text it reads. */
const CANDIDATES = 200;
const SEARCHED_CHARACTERS = 4000;

const size = ({ input, reply }: Exchange) => input.length + reply.length;

export async function indexExamples(exchanges: readonly Exchange[]): Promise<ChooseNearest> {
  // The same start for every input is read once by a local model, and comes from a server's prompt cache.
  if (exchanges.length <= MOST_EXAMPLES && exchanges.reduce((sum, each) => sum + size(each), 0) <= MOST_CHARACTERS) {
    const ids = [...exchanges.keys()];
    return (_, voter, votes) => forVoter(ids, voter, votes).map((id) => exchanges[id] as Exchange);
  }

  const { default: Index } = await import("minisearch");
  const index = new Index({ fields: ["input"], tokenize: searchTerms, processTerm: (term) => term });
  index.addAll(exchanges.map(({ input }, id) => ({ id, input })));
  return (input, voter, votes) => {
    const ranked = rank(index, input, MOST_EXAMPLES * (votes + 1));
    return withinAllowance(forVoter(ranked, voter, votes).map((id) => exchanges[id] as Exchange)).reverse();
  };
}

/** Words, and pairs of words, so that the same phrasing counts for more than the same vocabulary. */
function searchTerms(text: string): string[] {
  const words: string[] = [];
  forEachToken(text.slice(0, SEARCHED_CHARACTERS), false, (token) => /[\p{L}\p{N}]/u.test(token) && words.push(token));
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
