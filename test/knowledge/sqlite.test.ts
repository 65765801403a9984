import { join } from "node:path";
import { knowledge } from "loopwright/nodes";
import { expect, test } from "vitest";
import { gate } from "../agents/setup.ts";
import { embedder, folderWith, indexSuite, PAGES } from "./suite.ts";

indexSuite(() => join(folderWith(), "index.db"));

const passagesOf = async (text) => {
  const embeddingModel = (texts) => texts.map(() => [1]);
  const hits = await knowledge([{ id: "a", text }], { embeddingModel }).search("x", { limit: Infinity });
  return hits.sort((a, b) => a.start - b.start);
};

test("a document is split at its headings, but not at a comment in its code", async () => {
  const hits = await passagesOf("# Shop\n## Returns\nThirty days.\n```\n# no\n```\n\n## Post\nTwo days.\fOr three.");
  expect(hits.map(({ page, headings, text }) => [page, headings, text])).toEqual([
    [1, [], "# Shop\n## Returns\nThirty days.\n```\n# no\n```"],
    [1, ["Shop"], "## Post\nTwo days."],
    [2, ["Shop", "Post"], "Or three."],
  ]);
  const plain = await passagesOf("Returns\n\nThirty days.\n\nIs post free?\n\nYes.");
  expect(plain.map(({ text }) => text)).toEqual(["Returns\n\nThirty days.", "Is post free?\n\nYes."]);
});

test.each(["A whole sentence. ", "One paragraph of text.\n\n", "😀", "字", "word\r\n"])(
  "the passages of a long run of %j hold all of it, at their offsets",
  async (unit) => {
    const text = unit.repeat(1500);
    const hits = await passagesOf(text);
    expect(hits.filter((hit) => hit.text !== text.slice(hit.start, hit.end) || hit.text.length > 1200)).toEqual([]);
    expect(hits.every((hit) => hit.text.isWellFormed())).toBe(true);
    expect(hits.map((hit) => hit.text.replace(/\s/g, "")).join("")).toBe(text.replace(/\s/g, ""));
  },
);

/** The first hit for "rope" among 50 texts. The first 20 have that word. `cosineOf` gives each one's to the query. */
async function bestWith(cosineOf) {
  const list = Array.from({ length: 50 }, (_, n) => ({ id: String(n), text: `${n} ${n < 20 ? "rope" : "sail"}` }));
  const toVector = (cosine) => [cosine, Math.sqrt(1 - cosine ** 2)];
  const embeddingModel = (texts) =>
    texts.map((text) => toVector(text === "rope" ? 1 : cosineOf(Number.parseInt(text, 10))));
  embeddingModel.id = "given";
  return (await knowledge(list, { embeddingModel }).search("rope"))[0].text;
}

test("words decide when the model finds all texts alike, and meaning does when it tells them apart", async () => {
  expect(await bestWith((n) => 0.6 + n / 200)).toBe("19 rope");
  expect(await bestWith((n) => n / 200)).toBe("49 sail");
  expect(await bestWith((n) => (n === 30 ? 0.9 : 0.7))).toBe("30 sail");
});

test("an aborted search stops waiting, and the indexing goes on for the next", async () => {
  const [release, plain, controller] = [gate(), embedder(), new AbortController()];
  async function slow(texts) {
    controller.abort(new Error("enough"));
    await release.opened;
    return plain(texts);
  }
  const documents = knowledge(PAGES, { embeddingModel: Object.assign(slow, { id: "slow" }) });
  await expect(documents.search("lamp", { signal: controller.signal })).rejects.toThrow("enough");
  release.open();
  expect((await documents.search("lamp"))[0].id).toBe("care");
  expect(plain.texts).toHaveLength(PAGES.length + 1);
});

test("two lists with no names do not take each other's place", async () => {
  const [one, other] = [PAGES, [{ id: "x", text: "Ropes." }]].map((list) => knowledge(list, { embeddingModel: false }));
  await Promise.all([one.update(), other.update()]);
  expect((await one.search("ropes")).map(({ id }) => id)).toEqual(["returns"]);
});

test("bad input is named", async () => {
  expect(() => knowledge([PAGES[0], PAGES[0]])).toThrow('two documents have the id "returns"');
  expect(() => knowledge([{ id: "a" }])).toThrow("documents[0].text");
  expect(() => knowledge(PAGES, { embedingModel: false })).toThrow('"embeddingModel"');
  await expect(knowledge(PAGES, { index: "mysql://here/db" }).search("x")).rejects.toThrow("mysql:// is neither");
});
