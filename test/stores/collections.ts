import { collection, collectionNames } from "@loopwright/engine";
import { describe, expect, onTestFinished, test } from "vitest";
import { line } from "../engine/build.ts";

/** What every store's collections must do. `openEmpty()` gives a new, empty store. */
export function collectionSuite(name, openEmpty) {
  async function open() {
    const store = await openEmpty();
    onTestFinished(() => store.close());
    return { store, notes: collection(store, "notes") };
  }
  const idsOf = (values) => values.map(({ id }) => id);

  describe(`collections in ${name}`, () => {
    test("values come back exactly, in the order of their last write", async () => {
      const { notes } = await open();
      const value = JSON.parse('{"b":"\\u0000\\ud83d","__proto__":[1.5,null]}');
      await notes.putAll(["a", "b", "c"].map((id) => ({ id, value })));
      const { version } = await notes.stamp();
      await notes.put("a", 1);
      expect(JSON.stringify((await notes.get("b")).value)).toBe(JSON.stringify(value));
      expect(idsOf(await notes.list())).toEqual(["b", "c", "a"]);
      expect(idsOf(await notes.list({ limit: 1 }))).toEqual(["b"]);
      expect(await notes.list({ after: version })).toMatchObject([{ id: "a", value: 1 }]);
    });

    test("a user's values are listed and removed apart from the others", async () => {
      const { store, notes } = await open();
      await notes.putAll(["ann", "bob", undefined].map((user, n) => ({ id: `n${n}`, user, value: n })));
      await collection(store, "other").put("n0", 0, { user: "ann" });
      const before = await notes.stamp();
      expect(idsOf(await notes.list({ user: "ann" }))).toEqual(["n0"]);
      expect([await notes.remove({ id: "n1", user: "ann" }), await notes.remove({ user: "ann" })]).toEqual([0, 1]);
      expect(idsOf(await notes.list())).toEqual(["n1", "n2"]);
      expect(await notes.stamp()).not.toEqual(before);
      expect(await collectionNames(store)).toEqual(["notes", "other"]);
    });

    test("of many writers who expect one version, one wins", async () => {
      const { notes } = await open();
      const race = async (ifVersion) =>
        (await Promise.all([1, 2, 3, 4].map((n) => notes.put("a", n, { ifVersion })))).filter(Boolean).length;
      expect([await race(7), await race(0), await race(0)]).toEqual([0, 1, 0]);
      expect(await race((await notes.get("a")).version)).toBe(1);
    });

    test("pruning runs leaves them", async () => {
      const { store, notes } = await open();
      await notes.put("a", 1);
      for (const id of ["x", "y", "z"]) await line({ set: () => {} }).run({}, { store, id });
      expect(idsOf(await store.list({ ids: ["x", "z", "none"] }))).toEqual(["z", "x"]);
      expect(await store.prune()).toHaveLength(3);
      expect(await notes.list()).toHaveLength(1);
    });
  });
}
