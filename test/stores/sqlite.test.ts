import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync as Database } from "@photostructure/sqlite";
import { each, runQueue } from "loopwright";
import { text } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { expect, test } from "vitest";
import { failure, line, temporaryFolder } from "../engine/build.ts";
import { conversation } from "./conversation.ts";
import { TOUR_END, tour } from "./tour.ts";

/** 1 KB that differs for each `n`. */
const kilobyte = (n) => createHash("shake256", { outputLength: 512 }).update(String(n)).digest("hex");

/** Everything on disk after `work` has used a new store. */
async function diskAfter(work) {
  const folder = temporaryFolder();
  const store = sqliteStore(join(folder, "runs.db"));
  await work(store);
  await store.close();
  return Buffer.concat(readdirSync(folder).map((file) => readFileSync(join(folder, file))));
}

test.each([true, Buffer.from("a"), { id: "a" }])("the id %j, which is no text, finds no run", async (id) => {
  const store = sqliteStore(":memory:");
  expect(await store.load(id)).toBeUndefined();
  expect((await failure(runQueue(store).signal(id, "paid"))).code).toBe("invalid_input");
  await store.close();
});

const repeat = (times, step) =>
  line({ step }, { edges: { step: (s) => (s.n < times ? "step" : "end") }, maxSteps: times });

test.each([
  ["a spread", (s) => ({ n: s.n + 1, deep: { ...s.deep, list: [...s.deep.list, kilobyte(s.n)] } })],
  ["a recipe", (s) => (draft) => draft.deep.list.push(kilobyte(draft.n++ + s.n))],
  ["a string", (s) => ({ n: s.n + 1, deep: { ...s.deep, text: s.deep.text + kilobyte(s.n) } })],
])("2,000 steps that each append 1 KB by %s leave at most 3.5 MB", async (_, step) => {
  const disk = await diskAfter(async (store) => {
    const { id, state } = await repeat(2000, step).run({ n: 0, deep: { list: [], text: "" } }, { store });
    expect((await store.load(id)).state).toEqual(state);
  });
  expect(disk.length).toBeGreaterThan(2_048_000);
  expect(disk.length).toBeLessThanOrEqual(3_500_000);
});

test.each([
  ["stays the same", () => "Be brief."],
  ["changes with every call", (s) => `This is turn ${s.n}.`],
])("a conversation whose system prompt %s takes bytes in proportion, and can be read back", async (_, system) => {
  const bytesFor = async (calls) => {
    const sent = [];
    const model = ({ messages }) => kilobyte(sent.push(messages));
    const into = (draft, reply) => {
      draft.messages.push({ role: "assistant", content: reply }, { role: "user", content: "Go on." });
      draft.n++;
    };
    const flow = repeat(calls, text({ model, system, prompt: (s) => s.messages, into }));
    const disk = await diskAfter(async (store) => {
      const { id } = await flow.run({ n: 0, messages: [{ role: "user", content: "Begin." }] }, { store });
      const { events } = await store.load(id);
      const stored = events.filter(({ type }) => type === "model.start").map(({ messages }) => messages);
      expect(JSON.stringify(stored) === JSON.stringify(sent)).toBe(true);
    });
    return disk.length;
  };
  const [short, long] = [await bytesFor(50), await bytesFor(200)];
  expect(long).toBeLessThan(short * 4);
  expect(long - (await diskAfter((store) => store.list())).length).toBeLessThan(200 * 3200);
});

test("10,000 items in one each take bytes in proportion", async () => {
  const bytesFor = async (length) => {
    const all = each({ items: () => Array.from({ length }, (_, n) => n), run: (n) => n * 2, into: "out" });
    return (await diskAfter((store) => line({ all }).run({}, { store }))).length;
  };
  expect(await bytesFor(10_000)).toBeLessThan((await bytesFor(1000)) * 11);
});

test("a key passed in deps is nowhere on disk", async () => {
  const flow = line({ use: (_s, { deps }) => ({ seen: `length ${deps.key.length}` }) });
  const disk = await diskAfter((store) => flow.run({}, { store, deps: { key: "sk-secret" } }));
  expect([disk.includes("length 9"), disk.includes("sk-secret")]).toEqual([true, false]);
});

test("a newer format is refused and left as it is", async () => {
  const path = join(temporaryFolder(), "runs.db");
  const database = new Database(path);
  database.exec("CREATE TABLE loopwright_format (version); INSERT INTO loopwright_format VALUES (4)");
  database.close();
  const before = readFileSync(path);
  expect(await failure(sqliteStore(path).list())).toMatchObject({
    code: "store_failed",
    message: expect.stringMatching(/format 4.*Upgrade/),
  });
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("a file that is no database, and a store that is closed, say so", async () => {
  const path = join(temporaryFolder(), "notes.txt");
  writeFileSync(path, "These are my notes. ".repeat(20));
  await expect(line({ a: () => {} }).run({}, { store: sqliteStore(path) })).rejects.toThrow(
    /notes\.txt.*not a database/,
  );
  const store = sqliteStore(`${path}.db`, { sync: "full" });
  await store.list();
  await store.close();
  await expect(store.list()).rejects.toThrow("it has been closed");
});

// Never regenerate a fixture: it stands for what users have stored. A new format gets a new file.
test("a database of format 1 opens whole, and its paused run resumes without repeating work", async () => {
  const path = join(temporaryFolder(), "runs.db");
  copyFileSync(join(import.meta.dirname, "fixtures/format-1.db"), path);
  const store = sqliteStore(path);
  expect((await store.list()).map(({ id, status }) => [id, status])).toEqual([
    ["conversation", "paused"],
    ["paused", "paused"],
    ["finished", "done"],
  ]);
  const finished = await store.load("finished");
  expect(finished).toMatchObject({ state: TOUR_END, steps: 5, usage: { works: 8 } });
  expect([finished.records.length, finished.events.at(-2).state]).toEqual([8, TOUR_END]);

  const acts = [];
  const { state } = await tour((name) => acts.push(name)).resume("paused", { store, answer: true });
  expect([state, acts]).toEqual([TOUR_END, ["close"]]);

  const model = () => Promise.reject(new Error("This call was recorded."));
  const talked = await conversation(model).resume("conversation", { store, answer: true });
  expect(talked.state.messages.map(({ content }) => content.slice(0, 7))).toEqual(["Tell me", "Reply 1", "Reply 2"]);
  await store.close();
});
