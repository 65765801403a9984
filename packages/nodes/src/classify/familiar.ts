// Tells whether a text is like the examples at all. One label can have a clear lead for a text that fits none of them.
// The measure is how near the examples are to each other, so it suits any embedder and any kind of text.
import { type Example, type Point, sampleOf } from "./points.ts";
import { inTurns } from "./shared.ts";
import { type Neighbour, nearestTo } from "./weigh.ts";

/** How near a text is to some examples, by meaning, and by the share of its words that they have too. */
type Nearness = { meaning: number; words: number };

/** What is usual among the examples, and the least that is not odd. */
export type Norms = { usual: Nearness; least: Nearness };

/** One near example proves little: an embedder gives much the same vector to all texts in a script that it cannot read. */
const NEAR_EXAMPLES = 3;

const MOST_SAMPLED = 100;
const LEAST_SAMPLED = 6;

/** A text is odd if fewer than this share of the examples are as far out, and it is well short of the usual. */
const ODD_SHARE = 0.02;
const WELL_SHORT = 0.55;

function nearnessOf({ terms }: Point, nearest: readonly Neighbour[]): Nearness {
  const known = terms.filter((term) => nearest.some(({ example }) => example.terms.includes(term)));
  return { meaning: nearest[NEAR_EXAMPLES - 1]?.cosine ?? 0, words: known.length / (terms.length || 1) };
}

/** Undefined if there are too few examples to say. */
export async function normsOf(examples: readonly Example[], scale: number): Promise<Norms | undefined> {
  const sample = sampleOf(examples, MOST_SAMPLED);
  if (sample.length < LEAST_SAMPLED) return undefined;
  const all = await inTurns(sample, (example) => {
    const others = examples.filter(({ plain }) => plain !== example.plain);
    return nearnessOf(example, nearestTo(example, others));
  });
  function normOf(key: keyof Nearness, ofAnyTwo: number) {
    const sorted = Float64Array.from(all, (nearness) => nearness[key]).sort();
    const at = (share: number) => sorted[Math.floor(share * sorted.length)] as number;
    return { usual: at(0.5), least: Math.min(at(ODD_SHARE), ofAnyTwo + WELL_SHORT * (at(0.5) - ofAnyTwo)) };
  }
  const [meaning, words] = [normOf("meaning", 1 - scale), normOf("words", 0)];
  return {
    usual: { meaning: meaning.usual, words: words.usual },
    least: { meaning: meaning.least, words: words.least },
  };
}

export function whyUnfamiliar(
  point: Point,
  nearest: readonly Neighbour[],
  norms: Norms | undefined,
): string | undefined {
  if (!norms) return undefined;
  const { meaning, words } = nearnessOf(point, nearest);
  // An embedder that knows both languages finds such a text as near as any other.
  if (words < norms.least.words && meaning < norms.usual.meaning) return "It has few of the examples' words.";
  return meaning < norms.least.meaning ? "It is unlike the examples." : undefined;
}
