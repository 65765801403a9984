import { memoryStore } from "loopwright";
import { agent, memories, memory } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { MARKUP, open } from "./inspector-page.ts";

test("memories are listed and deleted, and the runs that still hold one are named", async () => {
  const store = memoryStore();
  const helper = agent({ name: "helper", capabilities: [memory()] });
  for (const [id, user, fact] of [
    ["a1", "ann", MARKUP],
    ["b1", "bob", "Sails."],
    ["b2", "bob", "Rows."],
  ])
    await helper.run("Hi", { store, id, user, model: scripted([{ tool: "remember", args: { fact } }, "Fine."]) });
  const { page, shows, button, press } = await open({ store });
  await page.getByRole("link", { name: "Memories" }).click();
  await shows(".memories li p", `Rows.|Sails.|${MARKUP}`);

  await button("Forget…").last().click();
  await press("Forget");
  await shows(".forgotten", /Deleted 1 fact.*loopwright prune a1$/);
  await page.getByLabel("A user's whole id").fill("bob");
  await button("Forget all…").click();
  await press("Forget");
  await shows(".forgotten", /Deleted 2 facts.*prune b2 b1$/);
  expect(await memories(store).list()).toEqual([]);
});
