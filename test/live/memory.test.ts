import { memoryStore } from "loopwright";
import { agent, knowledge, memories, memory, model } from "loopwright/nodes";
import { expect, test } from "vitest";
import { name } from "./setup.ts";

const steady = model(name, { settings: { temperature: 0, maxTokens: 200 } });

/** Such a model calls `remember` again with the tool's own reply. */
const isTooSmall = name === "local" || /smollm2/i.test(name);

test.skipIf(isTooSmall)("a fact told in one chat is used in the next, by that user alone", async () => {
  const store = memoryStore();
  const helper = agent({ name: "helper", model: steady, capabilities: [memory()], maxSteps: 3 });
  await helper.run("Please remember that my boat is called Walrus.", { store, user: "ann" });
  expect(await memories(store).list()).toMatchObject([{ user: "ann", text: expect.stringContaining("Walrus") }]);

  const ask = (user) => helper.run("What is my boat called?", { store, user });
  expect((await ask("ann")).output).toContain("Walrus");
  expect(JSON.stringify((await ask("bob")).messages)).not.toContain("Walrus");
});

test("the default embedding model finds a passage that shares no word with the query", async () => {
  const pages = knowledge([
    { id: "returns", text: "Refunds reach your card within five days." },
    { id: "care", text: "Trim the wick of a lantern before each use." },
  ]);
  const best = async (query) => (await pages.search(query))[0].id;
  expect([await best("getting money back"), await best("oil lamp upkeep")]).toEqual(["returns", "care"]);
});
