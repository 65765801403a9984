// A reviewer at the desk holds the questions that were dealt to them. No other reviewer gets those, and a batch that
// starts again leaves them open. A hold ends by itself unless it is renewed, so a closed page blocks nothing for long.
import { fingerprint } from "@loopwright/base";
import { collection, type Store } from "@loopwright/engine";

interface Hold {
  /** The question's key, as a review sheet has it. */
  readonly key: string;
  readonly by: string;
  readonly until: number;
}

export function questionHolds(store: Store) {
  const holds = collection<Hold>(store, "questions held");
  const isLive = (hold: Hold | undefined): hold is Hold => hold !== undefined && hold.until > Date.now();

  return {
    isHeld: async (key: string) => isLive((await holds.get(fingerprint(key)))?.value),

    list: async () => (await holds.list()).map(({ value }) => value).filter(isLive),

    /** Takes a question, or sets the time that is left of one's own hold. False if another reviewer has it. */
    async take(key: string, by: string, ms: number): Promise<boolean> {
      const old = await holds.get(fingerprint(key));
      if (isLive(old?.value) && old.value.by !== by) return false;
      return holds.put(fingerprint(key), { key, by, until: Date.now() + ms }, { ifVersion: old?.version ?? 0 });
    },

    release: (key: string) => holds.remove({ id: fingerprint(key) }),
  };
}
