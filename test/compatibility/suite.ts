// What today's code must do with a store that an earlier build filled. See make.mjs for how they were made.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runQueue } from "loopwright";
import { exportRun, replay } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { runBatch } from "./batch/run.mjs";
import { BATCHES, runsOf, SESSIONS } from "./cases.mjs";
import { lastingSuite } from "./lasting-suite.ts";
import { createWorld, nextMonth } from "./world.mjs";

export const FORMATS = readdirSync(import.meta.dirname).flatMap((name) =>
  name.startsWith("format-") ? Number(name.slice("format-".length)) : [],
);
export const fixture = (format, name) => join(import.meta.dirname, `format-${format}`, name);

/** Format 1 gave a record that was made inside another, after an await, the same kind of key as the node's own. */
export const hasUnmarkedInnerRecord = (format, id) => format === 1 && id.includes("inner-record");

const names = (effects) => effects.map(({ what }) => what);

/** `store`, its `url` and the search `index` are of a copy of the fixture, which the tests change. */
export function compatibilitySuite(format, backend, { store, url, index = url }) {
  const facts = JSON.parse(readFileSync(fixture(format, `${backend}.json`), "utf8"));

  if (format >= 3) describe(`format ${format} on ${backend}`, () => lastingSuite(facts.lasting, { store, index }));

  describe.each(runsOf(format))(`format ${format} on ${backend}: %s`, (id, { flow, status, failAt, crashAt }) => {
    const { effects: before, stored, straight } = facts.runs[id];

    test("opens whole", async () => {
      const run = await store.load(id);
      expect({ ...run, records: run.records.length, events: run.events.length }).toMatchObject({ ...stored, status });
    });

    if (status === "done") return;

    test("finishes with no work repeated, the same idempotency keys and no question asked again", async () => {
      const { deps, effects } = createWorld();
      const asked = [];
      const onQuestion = ({ id }) => asked.push(id) > 0;
      const answers = Object.fromEntries(stored.questions.map(({ id }) => [id, true]));
      const askedBefore = (await store.load(id)).events.filter(({ type }) => type === "question").map(({ id }) => id);

      const result =
        status === "queued"
          ? await runQueue(store).take(flow, id, { deps, onQuestion })
          : await flow.resume(id, {
              store,
              deps,
              onQuestion,
              clock: nextMonth,
              ...(status === "paused" && { answers }),
            });

      // Work that failed or was cut off runs again, and so does a record that it was inside.
      const unfinished = [failAt ?? crashAt, crashAt === "inner" && "outer"];
      const finished = names(before).filter((what) => !unfinished.includes(what));
      const left = [...straight.effects];
      for (const what of finished) left.splice(names(left).indexOf(what), 1);
      expect(effects).toEqual(left);
      expect(asked.filter((id) => askedBefore.includes(id))).toEqual([]);
      expect(result.status).toBe("done");
      // There, the later call of the same name gets the inner one's result, as it did under format 1.
      if (!(hasUnmarkedInnerRecord(format, id) && id.endsWith("one-name")))
        expect(result.state).toMatchObject(straight.state);
      expect(result.usage.totalTokens).toBe(straight.usage.totalTokens);
    });

    if (hasUnmarkedInnerRecord(format, id)) return;

    test("replays once it is finished", async () => {
      const replayed = await replay(flow, await exportRun(store, id));
      expect(replayed).toMatchObject({ status: "done", state: straight.state });
    });
  });

  test.each(Object.entries(SESSIONS))(`format ${format} on ${backend}: session %s goes on`, async (id, { agent }) => {
    const [session, { deps, effects }] = [agent.session({ store, id }), createWorld()];
    const { transcript, usage } = facts.sessions[id];
    expect(await session.transcript()).toEqual(transcript);
    expect(await session.usage()).toMatchObject(usage);

    const order = SESSIONS[id].turns.at(-1).split(" ")[1];
    expect(await session.resume(`${id}.turn-${SESSIONS[id].turns.length}`, { deps, answer: true })).toMatchObject({
      status: "done",
    });
    expect(names(effects)).toEqual([`refund ${order}`, `model: reply on ${order}`]);

    expect(await session.run("Check A-9", { deps })).toMatchObject({ output: "Order A-9 is settled." });
    expect((await session.transcript()).slice(0, transcript.length)).toEqual(transcript);
  });

  test.each(Object.entries(BATCHES))(
    `format ${format} on ${backend}: batch %s does only what had failed`,
    async (name, { failAt }) => {
      const { rows, effects } = await runBatch(name, url);
      expect(effects).toEqual([failAt]);
      const wanted = facts.batches[name].rows.map((row) =>
        row.status === "failed" ? { id: row.id, status: "done" } : row,
      );
      expect(rows).toMatchObject(wanted);
    },
  );
}
