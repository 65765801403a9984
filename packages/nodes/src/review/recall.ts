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
 * `learnt` are those that share the most words with the text, of the checked answers that this user may be shown.
 * `known` is what a person said of this very case. One text may be asked different things, so the state must be equal too.
 */
export async function recallChecked(text: string, state: unknown, contract: Contract, setting: Setting) {
  const { store, place, user, isTrial } = setting;
  const wanted = termsOf(wordsOf(text));
  const ranked = (await readChecked(store, place))
    .filter((checked) => (checked.user ?? user) === user && !checked.value.media)
    .map(({ value }) => {
      if (!terms.has(value)) terms.set(value, termsOf(wordsOf(value.text)));
      return { value, nearness: overlap(wanted, terms.get(value) as Terms) };
    })
    .reverse()
    .sort((a, b) => b.nearness - a.nearness);
  const learnt: Example[] = [];
  for (const { value } of ranked) {
    if (learnt.length === MOST_EXAMPLES) break;
    if (value.text.trim() === "" || (isTrial && plainText(value.text) === plainText(text))) continue;
    // The schema may have changed since.
    if ((await readValue(value.output, contract)).ok) learnt.push({ input: value.text, output: value.output });
  }
  const same = ranked.find(({ value }) => value.text === text && state !== undefined && sameJson(value.state, state));
  return { learnt, known: isTrial ? undefined : same?.value.output };
}
