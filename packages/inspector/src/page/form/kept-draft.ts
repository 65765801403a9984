// Keeps what was typed over a reload. It stays in the tab's session storage, so it goes when the tab is closed.
import type { Json } from "@loopwright/base";
import { useState } from "preact/hooks";
import type { Draft } from "./draft.ts";

/** A browser may refuse storage, or it may be full. The form then works as before, until a reload. */
export function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

const nameOf = (key: string) => `draft ${key}`;

export const keptDraft = (key: string): Draft | undefined =>
  withStorage((storage) => JSON.parse(storage.getItem(nameOf(key)) ?? "null") ?? undefined);

export const forgetDraft = (key: string) => withStorage((storage) => storage.removeItem(nameOf(key)));

/** `key` names what the form answers, such as a run and its question. Call `forget` once the answer has been taken. */
export function useDraft(key: string, suggestion?: Json) {
  const [typed, setTyped] = useState<{ key: string; draft: Draft }>();
  return {
    draft: (typed?.key === key ? typed.draft : keptDraft(key)) ?? { value: suggestion },
    setDraft(draft: Draft) {
      withStorage((storage) => storage.setItem(nameOf(key), JSON.stringify(draft)));
      setTyped({ key, draft });
    },
    forget: () => forgetDraft(key),
  };
}
