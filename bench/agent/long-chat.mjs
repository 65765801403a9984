// What a turn costs late in a long chat, on default options and a model with a context of 8,000 tokens.
import { join } from "node:path";
import { agent } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { compare, figure, inTempFolder, QUICK, timed } from "../harness.mjs";

/** A mean over this many turns, since the cost rises and falls between one cut and the next. */
const SPAN = QUICK ? 2 : 200;
const [EARLY, LATE] = [1.5 * SPAN, 15 * SPAN];

const model = Object.assign(() => "The tide turns at four, so leave the harbour an hour before that.", {
  contextTokens: 8000,
});
const pilot = agent({ name: "pilot", model });

await inTempFolder(async (folder) => {
  const store = sqliteStore(join(folder, "runs.db"));
  const means = [];
  let done = 0;
  async function talkUpTo(last) {
    // Opened for each turn, as a server does.
    while (done < last) {
      const messageId = `m${++done}`;
      await pilot
        .session({ store, id: "chat" })
        .run(`Message ${done}. ${"When can I leave Brest? ".repeat(10)}`, { messageId });
    }
  }
  for (const turn of [EARLY, LATE]) {
    await talkUpTo(turn - SPAN / 2);
    means.push((await timed(() => talkUpTo(turn + SPAN / 2))).micros / SPAN);
  }
  await store.close();

  const [early, late] = means;
  compare({ work: `turn ${figure(LATE)} of a chat`, beside: `turn ${EARLY}`, ours: late, theirs: early, atMost: 1.5 });
});
