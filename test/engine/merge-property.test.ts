import fc from "fast-check";
import { parallel } from "loopwright";
import { expect, test } from "vitest";
import { failure, line } from "./build.ts";

const index = fc.nat(3);
const edit = fc.record({
  do: fc.constantFrom("insert", "push", "remove", "pay", "tag", "replace", "swap", "reverse", "title"),
  index,
  other: index,
});

/** An edit as a recipe. It finds its item by name, as code that means one particular bill would. */
function recipeOf({ do: action, index, other }, who, withIds) {
  const bill = (name) => ({ ...(withIds && { id: name }), name, paid: false, tags: [] });
  return (draft) => {
    const { bills } = draft;
    const at = bills.findIndex(({ name }) => name === `bill ${index}`);
    if (action === "push") bills.push(bill(who));
    else if (action === "reverse") bills.reverse();
    else if (action === "title") draft.title = who;
    else if (at < 0) return;
    else if (action === "insert") bills.splice(at, 0, bill(who));
    else if (action === "remove") bills.splice(at, 1);
    else if (action === "pay") bills[at].paid = true;
    else if (action === "tag") bills[at].tags.push(who);
    else if (action === "replace" && withIds) bills[at] = bill(who);
    else if (action === "swap" && bills[other]) [bills[at], bills[other]] = [bills[other], bills[at]];
  };
}

test("a merge gives what one of the two orders gives, or a write_conflict", async () => {
  const counts = { merged: 0, refused: 0 };
  const property = fc.asyncProperty(fc.nat(4), fc.boolean(), edit, edit, async (size, withIds, first, second) => {
    const bills = Array.from({ length: size }, (_, n) => `bill ${n}`).map((name) => ({
      ...(withIds && { id: name }),
      ...{ name, paid: false, tags: [] },
    }));
    const [left, right] = [recipeOf(first, "left", withIds), recipeOf(second, "right", withIds)];
    const orders = [
      [left, right],
      [right, left],
    ].map((recipes) => {
      const state = structuredClone({ bills });
      for (const recipe of recipes) recipe(state);
      return state;
    });
    const result = await line({ both: parallel({ left: () => left, right: () => right }) })
      .run({ bills })
      .catch((error) => error);
    counts[result.code ? "refused" : "merged"]++;
    if (result.code) expect(result.code).toBe("write_conflict");
    else expect(orders).toContainEqual(result.state);
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(counts.merged).toBeGreaterThan(counts.refused);
});

const merge = (state, left, right) => line({ both: parallel({ left: () => left, right: () => right }) }).run(state);
const bills = [
  { id: "a", paid: false, note: "" },
  { id: "b", paid: false, note: "" },
];

test("two fields of one item merge, and so do an insertion and an edit of an item before it", async () => {
  const pay = (draft) => Object.assign(draft.bills[0], { paid: true }) && undefined;
  const noted = await merge({ bills }, pay, (draft) => Object.assign(draft.bills[0], { note: "late" }) && undefined);
  expect(noted.state.bills[0]).toEqual({ id: "a", paid: true, note: "late" });
  const inserted = await merge({ bills }, pay, (draft) => void draft.bills.splice(1, 0, { id: "new" }));
  expect(inserted.state.bills).toEqual([{ ...bills[0], paid: true }, { id: "new" }, bills[1]]);
});

test("an edit of an item that another branch moved is a conflict that names the item", async () => {
  const error = await failure(
    merge(
      { bills: [bills[0]] },
      (draft) => void draft.bills.unshift({ id: "new", paid: false, note: "" }),
      (draft) => Object.assign(draft.bills[0], { paid: true }) && undefined,
    ),
  );
  expect(error).toMatchObject({ code: "write_conflict", message: expect.stringContaining("both wrote bills[0].") });
});
