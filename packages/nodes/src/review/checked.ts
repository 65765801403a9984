// Checked answers: what people said was right, kept in the store by workflow and node, apart from the runs.
import { checkRules, fingerprint, invalid, is, type Json } from "@loopwright/base";
import { collection, collectionNames, type Store, type StoredValue } from "@loopwright/engine";
import { readAll } from "./copy.ts";
import type { Decision, Place, Setup, Trial } from "./types.ts";

export type Checked = {
  text: string;
  /** With it, the text alone is not the whole input, so this is no example. */
  media?: string | undefined;
  asked?: Decision["asked"];
  output: Json;
  /** The state that the node was given, from which it can be tried again, and its run. */
  state?: Json | undefined;
  run?: string | undefined;
  trials: readonly Trial[];
};

export type CheckedAnswer = Checked & { id: string; user?: string | undefined; updatedAt: number };

/** The right answer to what a node decided on. */
export interface Verdict extends Pick<Checked, "output" | "state" | "run"> {
  decision: Decision;
  user?: string | undefined;
}

/** Each place has three collections: its checked answers, their vectors, and notes on the node's own answers. */
export const nameOf = (kind: "checked" | "vectors" | "notes", { workflow, node }: Place) =>
  `review ${kind} ${JSON.stringify([workflow, node])}`;

/** Texts that differ only in case or spacing are the same case. */
export const plainText = (text: string) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/** One case has one checked answer for each user. */
export const checkedId = ({ text, media, asked }: Decision, user: string | undefined) =>
  fingerprint([user, plainText(text), media, asked]);

/** Answers are equal apart from the order of keys, and the space around a text. */
export const answerId = (answer: Json | undefined) =>
  answer === undefined ? "none" : fingerprint(typeof answer === "string" ? answer.trim() : answer);

export const readChecked = (store: Store, place: Place): Promise<readonly StoredValue<Checked>[]> =>
  readAll<Checked>(store, nameOf("checked", place));

/** The trials of earlier versions are kept for a while, in case a change is taken back. */
const MOST_TRIALS = 8;

/**
 * The checked answers of one node, to list, correct and delete.
 *
 * @example
 * ```ts
 * import { memoryStore } from "loopwright";
 * import { checkedAnswers } from "loopwright/nodes";
 *
 * const checked = checkedAnswers(memoryStore(), { workflow: "tickets", node: "sort" });
 * for (const { id, output } of await checked.list()) if (output === "cards") await checked.correct(id, "billing");
 * await checked.remove({ user: "customer-17" });
 * ```
 */
export function checkedAnswers(store: Store, place: Place) {
  const answers = collection<Checked>(store, nameOf("checked", place));

  /** Writes over the latest value, whatever other processes do meanwhile. `change` gives nothing to write nothing. */
  async function update(id: string, user: string | undefined, change: (old?: Checked) => Checked | undefined) {
    for (;;) {
      const old = await answers.get(id);
      const value = change(old?.value);
      if (!value) return false;
      if (await answers.put(id, value, { user: old?.user ?? user, ifVersion: old?.version ?? 0 })) return true;
    }
  }

  return {
    /** Oldest first. */
    async list(filter: { user?: string | undefined } = {}): Promise<CheckedAnswer[]> {
      const stored = await answers.list(filter);
      return stored.map(({ id, user, updatedAt, value }) => ({ id, ...(user && { user }), ...value, updatedAt }));
    },

    /** A case that was checked before gets the new output. Of its trials with one version, only the first counts. */
    async add(verdicts: readonly Verdict[]): Promise<void> {
      for (const { decision, user, ...rest } of verdicts) {
        const { text, media, asked } = decision;
        await update(checkedId(decision, user), user, (old) => {
          const earlier = old?.trials ?? [];
          const added = decision.trials.filter(({ version }) => !earlier.some((trial) => trial.version === version));
          const { output, state = old?.state, run = old?.run } = rest;
          return { text, media, asked, output, state, run, trials: [...earlier, ...added].slice(-MOST_TRIALS) };
        });
      }
      const notes = collection<Setup>(store, nameOf("notes", place));
      const setup = verdicts.at(-1)?.decision.setup;
      if (setup) await notes.put("setup", setup, { ifVersion: 0 });
    },

    /** Changes the right answer, and so also whether the node had been right. False if there is no such id. */
    correct(id: string, output: Json): Promise<boolean> {
      if (output === undefined) throw invalid("correct(id, output) needs the right answer as its output.");
      return update(id, undefined, (old) => old && { ...old, output });
    },

    /** Deletes one answer, or all of a user's, or with `{}` all. It says how many. */
    async remove(filter: { id?: string; user?: string }): Promise<number> {
      checkRules("remove()", filter, { id: is.label, user: is.label });
      if (Object.values(filter).includes(undefined as never)) {
        throw invalid('remove() was given an "id" or a "user" that is undefined. To delete all, pass {}.');
      }
      const count = await answers.remove(filter);
      await collection(store, nameOf("vectors", place)).remove(filter);
      return count;
    },
  };
}

/** The nodes of which the store holds checked answers or notes. */
export async function reviewedPlaces(store: Store): Promise<Place[]> {
  const names = await collectionNames(store, "review ");
  const places = new Set(names.flatMap((name) => name.match(/\[.*/s) ?? []));
  return [...places].sort().map((json) => {
    const [workflow, node] = JSON.parse(json);
    return { workflow, node };
  });
}
