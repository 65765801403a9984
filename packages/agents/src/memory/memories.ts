// Lists and deletes what `memory` has saved.
import { checkRules, checkValue, is, isObject, required } from "@loopwright/base";
import { type Forgotten, runsHolding, type Store } from "@loopwright/engine";
import { allFacts, type Fact, factsOf, newestFirst } from "./facts.ts";

export interface Memories {
  /** Newest first. With no argument, the facts of every user. */
  list(filter?: { user: string }): Promise<Fact[]>;
  /** Deletes one of a user's facts, or with no `id` all of them, and names the stored runs that still hold their text. */
  forget(filter: { user: string; id?: string }): Promise<Forgotten>;
}

/**
 * The facts that agents have saved in a store.
 *
 * @example
 * ```ts
 * import { memories } from "loopwright/nodes";
 * import { sqliteStore } from "loopwright/sqlite";
 *
 * const saved = memories(sqliteStore(".loopwright/runs.db"));
 * console.log(await saved.list({ user: "user-17" }));
 * const { count, runs, command } = await saved.forget({ user: "user-17" });
 * ```
 */
export function memories(store: Store): Memories {
  checkValue("memories()", "store", store, required(is.store));

  async function list(filter?: { user: string }): Promise<Fact[]> {
    // A user that is undefined by mistake must not list everyone's.
    if (filter !== undefined && !(isObject(filter) && Object.keys(filter).length === 0))
      checkRules("list()", filter ?? {}, { user: required(is.label) });
    const stored = newestFirst(await allFacts(store).list({ user: filter?.user }));
    return stored.map(({ value: { id, user, text, savedAt } }) => ({ id, user, text, savedAt }));
  }

  return {
    list,
    async forget(filter) {
      // Nor may an id that is undefined by mistake delete all of a user's.
      const idRule = filter && "id" in filter ? required(is.label) : is.label;
      checkRules("forget()", filter ?? {}, { user: required(is.label), id: idRule });
      const { user, id } = filter;
      const texts = (await list({ user })).filter((fact) => (id ?? fact.id) === fact.id).map(({ text }) => text);
      const count = texts.length > 0 ? await factsOf(store, user).remove(id) : 0;
      const earlier = id === undefined ? await everSaved(store, user) : [];
      return { count, ...(await runsHolding(store, [...new Set([...texts, ...earlier])], { user })) };
    },
  };
}

/** A fact that has been replaced or forgotten since is no longer in the memory, but it is still in runs. */
async function everSaved(store: Store, user: string): Promise<string[]> {
  const facts: string[] = [];
  for (const { id } of await store.list({ user })) {
    for (const event of (await store.load(id))?.events ?? []) if (event.type === "memory.saved") facts.push(event.fact);
  }
  return facts;
}
