// Collections: JSON values that a store keeps apart from its runs, such as memories and checked answers. Pruning runs
// leaves them.
import { checkRules, checkValue, is, required } from "@loopwright/base";
import { toKeptJson } from "../state/json.ts";
import type { Stamp, ValueFilter, ValueRow } from "./backend.ts";
import { withStoreErrors } from "./errors.ts";
import type { Store } from "./types.ts";

export interface NewValue<T> {
  readonly id: string;
  readonly value: T;
  /** Whose value it is. */
  readonly user?: string | undefined;
}

export interface StoredValue<T> extends NewValue<T> {
  /** Each write to a collection has a higher version than all that were stored before it. */
  readonly version: number;
  readonly updatedAt: number;
}

export interface Collection<T> {
  get(id: string): Promise<StoredValue<T> | undefined>;
  /** By rising version. With no `user`, the values of every user. `after` is a version. */
  list(filter?: Omit<ValueFilter, "id">): Promise<StoredValue<T>[]>;
  /** With `ifVersion`, it writes only over that version, where 0 means that there is none. False if it did not write. */
  put(id: string, value: T, options?: { user?: string | undefined; ifVersion?: number | undefined }): Promise<boolean>;
  /** Writes all or none. */
  putAll(values: readonly NewValue<T>[]): Promise<void>;
  /** Deletes the values that match, and says how many. An empty filter matches all. */
  remove(filter: Pick<ValueFilter, "id" | "user">): Promise<number>;
  /** Changes whenever the collection does. */
  stamp(): Promise<Stamp>;
}

export function collection<T>({ backend }: Store, name: string): Collection<T> {
  checkValue("collection(store, name)", "name", name, required(is.label));
  const where = `collection ${JSON.stringify(name)}`;

  async function list(filter: ValueFilter = {}): Promise<StoredValue<T>[]> {
    checkRules(where, filter, { id: is.label, user: is.label, after: is.count, limit: is.count });
    const rows = await withStoreErrors(() => backend.values.read(name, filter));
    return rows.map(({ text, user, ...row }) => ({ ...row, ...(user !== null && { user }), value: JSON.parse(text) }));
  }

  function toRow({ id, user, value }: NewValue<T>): ValueRow {
    checkRules(where, { id, user }, { id: required(is.label), user: is.label });
    return { id, user: user ?? null, text: JSON.stringify(toKeptJson(`A value of ${where}`, value) ?? null) };
  }

  return {
    list,
    get: async (id) => (is.label.test(id) ? (await list({ id }))[0] : undefined),

    put: (id, value, { user, ifVersion } = {}) =>
      withStoreErrors(() => backend.values.write(name, [toRow({ id, value, user })], ifVersion)),

    async putAll(values) {
      const lastOfEachId = new Map(values.map((value) => [value.id, toRow(value)]));
      if (values.length > 0) await withStoreErrors(() => backend.values.write(name, [...lastOfEachId.values()]));
    },

    async remove(filter) {
      checkRules(where, filter, { id: is.label, user: is.label });
      return withStoreErrors(() => backend.values.remove(name, filter));
    },

    stamp: () => withStoreErrors(() => backend.values.stamp(name)),
  };
}

/** The names that start with `prefix`, of the collections that hold something, in order. */
export async function collectionNames({ backend }: Store, prefix = ""): Promise<string[]> {
  return (await withStoreErrors(() => backend.values.names())).filter((name) => name.startsWith(prefix)).sort();
}
