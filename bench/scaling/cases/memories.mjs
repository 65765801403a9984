// A turn of an agent whose user has many facts, of which it is shown the nearest.
import assert from "node:assert/strict";
import { agent, memories, memory } from "loopwright/nodes";
import { scripted } from "loopwright/testing";

const embeddingModel = (texts) =>
  texts.map((text) => Array.from({ length: 384 }, (_, at) => text.charCodeAt(at % text.length)));
embeddingModel.id = "stand-in";

const FACTS_IN_A_TURN = 10;

const helper = agent({ name: "helper", capabilities: [memory({ embeddingModel })] });
/** With so many to recall, saving a fact searches for none. */
const writer = agent({ name: "writer", capabilities: [memory({ recall: 1_000_000 })] });
const saved = new Map();

async function ask(store, user) {
  const model = scripted(["Fine."]);
  await helper.run("Who owns boat 7?", { store, user, model });
  assert.match(model.requests[0].messages.at(-1).content, /Owns boat 7\./);
}

/** Gives how many facts the user then has. */
async function saveFacts(store, user, size) {
  for (let from = 0; from < size; from += FACTS_IN_A_TURN) {
    const remember = (_, at) => ({ tool: "remember", args: { fact: `Owns boat ${from + at}.` } });
    const model = scripted([Array.from({ length: FACTS_IN_A_TURN }, remember), "Saved."]);
    await writer.run("Remember these.", { store, user, model });
  }
  // The first turn embeds them.
  await ask(store, user);
  return (await memories(store).list({ user })).length;
}

export const CASES = {
  "memories of one user": {
    size: 50,
    async prepare(size, store) {
      const user = `user-${size}`;
      if (!saved.has(user)) saved.set(user, await saveFacts(store, user, size));
      return () => ask(store, user).then(() => saved.get(user));
    },
  },
};
