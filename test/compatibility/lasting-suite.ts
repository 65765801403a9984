// What today's code must do with the checked answers, memories and search index that an earlier build stored.
import { checkedAnswers, memories, standingOf } from "loopwright/nodes";
import { exportRun, replay, scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { createLasting, OPEN_REVIEW, PLACE, QUERY } from "./lasting.mjs";

/** `stored` is what `fillLasting` gave. */
export function lastingSuite(stored, { store, index }) {
  test("checked answers open whole, and answer their own text", async () => {
    expect(stored.checked).toHaveLength(2);
    expect(await checkedAnswers(store, PLACE).list()).toMatchObject(stored.checked);
    expect(await standingOf(store, PLACE)).toMatchObject({ checked: 2, accuracy: 0.95 });

    const { text, output, user } = stored.checked[1];
    const { tickets } = createLasting(index);
    expect(await tickets.run({ message: text }, { store, user })).toMatchObject({
      status: "done",
      state: { team: output },
    });
  });

  test("an open review takes its answer with no work repeated, and is learnt from", async () => {
    const { tickets, embedded } = createLasting(index);
    const { questions, state } = await store.load(OPEN_REVIEW);
    expect(questions).toEqual(stored.questions);

    const result = await tickets.resume(OPEN_REVIEW, { store, answers: { [questions[0].id]: "billing" } });
    expect(result).toMatchObject({ status: "done", state: { team: "billing" } });
    expect(embedded).toEqual([]);
    expect((await checkedAnswers(store, PLACE).list()).at(-1)).toMatchObject({
      text: state.message,
      output: "billing",
    });
    expect(await replay(tickets, await exportRun(store, OPEN_REVIEW))).toMatchObject({ status: "done" });
  });

  test("memories open whole, with their vectors", async () => {
    expect(stored.facts).toHaveLength(3);
    expect(await memories(store).list()).toEqual(stored.facts);

    const [{ host, embedded }, model] = [createLasting(index), scripted(["In Malmö."])];
    await host.run("Where is it that this user lives?", { store, user: "user-1", model });
    expect(JSON.stringify(model.requests)).toContain("The user lives in Malmö.");
    expect(embedded.filter((text) => stored.facts.some((fact) => text.includes(fact.text)))).toEqual([]);
  });

  test("the search index gives the same hits, and is not made again", async () => {
    const { help, embedded } = createLasting(index);
    expect(await help.update()).toMatchObject({ documents: 2, indexed: 0, removed: 0 });
    const place = ({ id, start, end, text, headings }) => ({ id, start, end, text, headings });
    expect(place((await help.search(QUERY))[0])).toEqual(place(stored.hits[0]));
    expect(embedded.filter((text) => text.includes("three days"))).toEqual([]);
    await help.close();
  });
}
