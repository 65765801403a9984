// Finds the checked answers that a model is shown as examples.
import { sameJson } from "@loopwright/base";
import { overlap, type Terms, termsOf, wordsOf } from "../classify/words.ts";
import type { Contract } from "../contract.ts";
import type { Example } from "../prompt/examples.ts";
import { readValue } from "../read.ts";
import { type Checked, plainText, readChecked } from "./checked.ts";
import type { Setting } from "./setting.ts";

const MOST_EXAMPLES = 8;

const terms = new WeakMap<Checked, Terms>();

/**
 * `learnt` are the nearest of the checked answers that this user may be shown: first those that were asked the same
 * thing, and then by the words that they share with the text. `known` is what a person said of this very case.
 */
export async function recallChecked(
  { text, asked, state }: Pick<Checked, "text" | "asked"> & { state: unknown },
  contract: Contract,
  { store, place, user, isTrial }: Setting,
) {
  const wanted = termsOf(wordsOf(text));
  const ranked = (await readChecked(store, place))
    .filter((checked) => (checked.user ?? user) === user && !checked.value.media)
    .map(({ value }) => {
      if (!terms.has(value)) terms.set(value, termsOf(wordsOf(value.text)));
      return { value, nearness: Number(value.asked === asked) + overlap(wanted, terms.get(value) as Terms) };
    })
    .reverse()
    .sort((a, b) => b.nearness - a.nearness);
  const learnt: Example[] = [];
  for (const { value } of ranked) {
    if (learnt.length === MOST_EXAMPLES) break;
    if (value.text.trim() === "" || learnt.some(({ input }) => input === value.text)) continue;
    // A model would copy what was said of this very text, though it answered another question.
    if (plainText(value.text) === plainText(text) && (isTrial || value.asked !== asked)) continue;
    // The schema may have changed since.
    if ((await readValue(value.output, contract)).ok) learnt.push({ input: value.text, output: value.output });
  }
  const isSame = (value: Checked) => value.text === text && value.asked === asked && sameJson(value.state, state);
  const same = isTrial || state === undefined ? undefined : ranked.find(({ value }) => isSame(value));
  return { learnt, known: same?.value.output };
}
