// The facts about users, in a collection of the store. Every read and write names one user in the store's own query.
import { fingerprint } from "@loopwright/base";
import { collection, type Store, type StoredValue } from "@loopwright/engine";

export interface Fact {
  /** Unique among one user's facts. */
  readonly id: string;
  readonly user: string;
  readonly text: string;
  /** Milliseconds since the epoch. */
  readonly savedAt: number;
}

/** A fact's vector is in the same value, so that deleting one deletes the other. */
export interface StoredFact extends Fact {
  readonly meaning?: { readonly version: string; readonly vector: string } | undefined;
}

export const allFacts = (store: Store) => collection<StoredFact>(store, "memories");

export const hasFacts = async (store: Store) => (await allFacts(store).list({ limit: 1 })).length > 0;

export const newestFirst = (stored: readonly StoredValue<StoredFact>[]) =>
  stored.toReversed().sort((a, b) => b.value.savedAt - a.value.savedAt);

export function factsOf(store: Store, user: string) {
  const facts = allFacts(store);
  const keyOf = (id: string) => `${fingerprint(user)}/${id}`;

  return {
    list: async () => newestFirst(await facts.list({ user })),

    /** The id comes from the text, so a call that runs again after a crash saves nothing twice. */
    async save(text: string): Promise<string> {
      const id = fingerprint([user, text.toLowerCase().replace(/\.$/, "")]).slice(0, 8);
      await facts.put(keyOf(id), { id, user, text, savedAt: Date.now() }, { user });
      return id;
    },

    /** It does not bring back a fact that has been forgotten since it was read. */
    keepMeaning: ({ id, value, version }: StoredValue<StoredFact>, meaning: StoredFact["meaning"]) =>
      facts.put(id, { ...value, meaning }, { user, ifVersion: version }),

    /** With no id, all of them. Gives how many there were. */
    remove: (id?: string) => facts.remove({ user, id: id === undefined ? undefined : keyOf(id) }),
  };
}

export type Facts = ReturnType<typeof factsOf>;
