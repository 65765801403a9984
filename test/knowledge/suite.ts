// What every index must do. sqlite.test.ts and test/cluster/knowledge.test.ts run it.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { knowledge } from "loopwright/nodes";
import { expect, onTestFinished, test, vi } from "vitest";
import { gate } from "../agents/setup.ts";

export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-knowledge-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A stand-in for an embedding model, which knows three subjects. `texts` has all that it was given. */
export function embedder(
  id = "subjects",
  subjects = [/refund|money|vegetarian|cook/i, /parcel|deliver/i, /lantern|lamp/i],
) {
  const texts: string[] = [];
  function embed(given: string[]) {
    texts.push(...given);
    return given.map((text) => [...subjects.map((subject) => Number(subject.test(text))), 0.1]);
  }
  return Object.assign(embed, { id, texts });
}

export const PAGES = [
  { id: "returns", text: "A refund takes five days. Ropes that were cut to length cannot be returned." },
  { id: "shipping", text: "We deliver within the country in two days." },
  { id: "care", text: "Trim the wick of a lantern before each use." },
];

const many = (count) => Array.from({ length: count }, (_, n) => ({ id: `d${n}`, text: `Topic t${n} is here.` }));

export function indexSuite(newIndex: () => Promise<string> | string) {
  async function setUp() {
    const index = await newIndex();
    return (documents, options = {}) => {
      const made = knowledge(documents, { index, embeddingModel: embedder(), ...options });
      onTestFinished(() => made.close());
      return made;
    };
  }
  const ids = async (documents, query, options?) => (await documents.search(query, options)).map(({ id }) => id);

  test("finds by words, by meaning, and by words alone", async () => {
    const open = await setUp();
    const both = open(PAGES);
    expect(await ids(both, "ropes", { limit: 1 })).toEqual(["returns"]);
    expect(await both.search("lamp", { limit: 1 })).toMatchObject([{ id: "care", similarity: expect.closeTo(1) }]);
    expect(await ids(open(PAGES, { minSimilarity: 0.5 }), "parcel")).toEqual(["shipping"]);
    const words = open(PAGES, { embeddingModel: false });
    expect([await ids(words, "lamp"), await ids(words, "REFUNDED"), await ids(words, " ")]).toEqual([
      [],
      ["returns"],
      [],
    ]);
  });

  test("a query is text, and so is any document", async () => {
    const odd = { id: `it's "odd" {1,2}`, text: "Nul \0 and half \ud83d and \\ NEAR zebra" };
    const documents = (await setUp())([...PAGES, odd, { id: "marks", text: "?!" }, { id: "empty", text: "" }]);
    for (const query of ['zebra" OR *', "NEAR(zebra", "'; DROP TABLE zebra --", "zebra & !\0 :*"])
      expect((await documents.search(query))[0]).toMatchObject(odd);
  });

  test.each([
    ["退货需要多少天", "退货期限为三十天。", "我们的灯笼很亮。"],
    ["การคืนสินค้า", "คุณสามารถคืนสินค้าได้ภายในสามสิบวัน", "ตะเกียงของเราสว่างมาก"],
    ["GROSSE cafe", "Die Größe des Cafés", "Die Lampe ist hell"],
    ["возвраты", "Срок возврата тридцать дней", "Наши фонари яркие"],
  ])("finds the words of %s", async (query, right, wrong) => {
    const list = Object.entries({ wrong, right }).map(([id, text]) => ({ id, text }));
    expect(await ids((await setUp())(list, { embeddingModel: false }), query)).toEqual(["right"]);
  });

  test("follows a folder, and reads only what has changed", async () => {
    const open = await setUp();
    const folder = folderWith({
      "a.md": "Alpha.",
      "sub/b.txt": "One.\fBeta.",
      "c.html": "<p>Gamma.</p>",
      ".env": "Beta",
    });
    const first = open(folder);
    expect(await first.update()).toEqual({ documents: 3, indexed: 3, removed: 0, unread: [] });
    expect((await first.search("beta"))[0]).toMatchObject({
      id: "sub/b.txt",
      page: 2,
      start: 5,
      end: 10,
      text: "Beta.",
    });

    writeFileSync(join(folder, "a.md"), "Delta.");
    rmSync(join(folder, "c.html"));
    const embeddingModel = embedder();
    expect(await open(folder, { embeddingModel }).update()).toMatchObject({ documents: 2, indexed: 1, removed: 1 });
    expect(embeddingModel.texts).toEqual(["Delta."]);

    writeFileSync(join(folder, "e.txt"), "Epsilon.");
    const texts = async () => (await first.search("x")).map(({ text }) => text).sort();
    await vi.waitFor(async () => expect(await texts()).toEqual(["Beta.", "Delta.", "Epsilon.", "One."]), 20_000);
  });

  test("names a file that cannot be read, drops what it said, and keeps the index if the folder is gone", async () => {
    const open = await setUp();
    const folder = folderWith({ "a.txt": "Alpha.", "b.txt": "Beta." });
    const documents = open(folder);
    await documents.update();
    writeFileSync(join(folder, "b.txt"), "\0\0\0");
    expect((await documents.update()).unread).toEqual([expect.stringContaining("Cannot read b.txt")]);
    rmSync(folder, { recursive: true });
    await expect(documents.update()).rejects.toThrow("there is no such file");
    expect(await ids(open(folder, { autoUpdate: false }), "beta")).toEqual(["a.txt"]);
  });

  test("leaves out keys and backups, and at once what a file no longer says", async () => {
    const open = await setUp();
    const names = ["a.txt", "b.txt", "a.txt~", "b.bak", "id_rsa", "credentials.json"];
    const folder = folderWith(Object.fromEntries(names.map((name) => [name, "Alpha."])));
    const documents = open(folder, { embeddingModel: false });
    expect((await documents.update()).unread).toHaveLength(4);
    rmSync(join(folder, "a.txt"));
    expect(await ids(documents, "alpha")).toEqual(["b.txt"]);
  });

  test("never compares the vectors of two models, even of one size and with no ids", async () => {
    const open = await setUp();
    const [one, other] = [embedder(), embedder("", [/lantern|lamp|fox/, /refund/, /deliver/])];
    const old = open(PAGES, { embeddingModel: (texts) => one(texts) });
    await old.update();
    expect(await ids(open(PAGES, { embeddingModel: (texts) => other(texts) }), "lamp", { limit: 1 })).toEqual(["care"]);
    await expect(old.search("lamp")).rejects.toThrow("The index now holds the vectors of");
  });

  test("two names share an index and stay apart", async () => {
    const open = await setUp();
    const [help, notes] = [open(PAGES, { name: "help" }), open([{ id: "care", text: "Other." }], { name: "notes" })];
    await Promise.all([help.update(), notes.update()]);
    expect([(await help.search("x")).length, (await notes.search("x")).length]).toEqual([3, 1]);
  });

  test("an update that is cut off goes on where it was, and reports its progress", async () => {
    const open = await setUp();
    const controller = new AbortController();
    const onProgress = ({ done }) => done > 0 && controller.abort(new Error("cut off"));
    await expect(open(many(300)).update({ onProgress, signal: controller.signal })).rejects.toThrow("cut off");
    const progress = [];
    const { indexed } = await open(many(300)).update({ onProgress: (step) => progress.push(step) });
    expect(indexed).toBeLessThan(300);
    expect([progress[0], progress.at(-1)]).toEqual([0, indexed].map((done) => ({ done, total: indexed })));
    expect(await ids(open(many(300)), "x", { limit: Infinity })).toHaveLength(300);
  });

  test("searches go on during an update, and two updates at once index nothing twice", async () => {
    const open = await setUp();
    await open(PAGES).update();
    const [reached, release, plain] = [gate(), gate(), embedder()];
    async function slow(texts) {
      if (texts.length > 1) {
        reached.open();
        await release.opened;
      }
      return plain(texts);
    }
    const all = [...PAGES, ...many(200)];
    const [writer, reader] = [
      open(all, { embeddingModel: Object.assign(slow, { id: plain.id }) }),
      open([], { autoUpdate: false }),
    ];
    const updating = writer.update();
    await reached.opened;
    for (const documents of [writer, reader]) expect((await ids(documents, "ropes"))[0]).toBe("returns");
    release.open();
    await Promise.all([updating, open(all).update()]);
    expect(await ids(reader, "x", { limit: Infinity })).toHaveLength(203);
  });
}
