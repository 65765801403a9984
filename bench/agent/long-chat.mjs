// What a turn costs late in a long chat, on default options and a model with a context of 8,000 tokens.
import { join } from "node:path";
import { agent } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { duration, figure, inTempFolder, table, timed, verdict } from "../harness.mjs";

/** A mean over this many turns, since the cost rises and falls between one cut and the next. */
const SPAN = 200;
const [EARLY, LATE, MOST] = [300, 3000, 1.5];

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
  const row = [
    duration(early),
    duration(late),
    `${figure(late / early)}×`,
    `${MOST}×: ${verdict(late / early <= MOST)}`,
  ];
  console.log(table([`CPU of turn ${EARLY}`, `CPU of turn ${figure(LATE)}`, "Ratio", "Target"], [row]));
});
