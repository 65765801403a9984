import { memoryStore } from "loopwright";
import { expect, test } from "vitest";
import { confirm, failure, line } from "../engine/build.ts";

const flow = line({ add: (s) => ({ euros: s.euros + 1 }), ask: async (_s, ctx) => void (await confirm(ctx)) });

/** Loads a paused run whose writes `damage` has changed. */
async function damaging() {
  const store = memoryStore();
  await flow.run({ euros: 100 }, { store, id: "r" });
  const { summary, texts } = await store.backend.read("r");
  const resume = (changed) => {
    const backend = { ...store.backend, read: async () => ({ summary, texts: changed }) };
    return failure(flow.resume("r", { store: { ...store, backend }, answer: true }));
  };
  return { texts, resume };
}

test("a change to any one character of any write is refused", async () => {
  const { texts, resume } = await damaging();
  const codes = new Set();
  for (const [index, text] of texts.entries()) {
    for (let at = 0; at < text.length; at++) {
      const changed = text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ 8) + text.slice(at + 1);
      codes.add((await resume(texts.with(index, changed))).code);
    }
  }
  expect([...codes]).toEqual(["store_failed"]);
});

test("a write that is missing, cut short or out of order is refused, and named", async () => {
  const { texts, resume } = await damaging();
  expect((await resume(texts.toSpliced(1, 1))).message).toMatch(/lost some of its writes/);
  expect((await resume(texts.with(1, texts[1].slice(0, -9)))).message).toMatch(/write 1 of run "r" has been damaged/);
  expect((await resume([texts[0], texts[2], texts[1], ...texts.slice(3)])).message).toMatch(/write 1 .* damaged/);
});

test("a write of a later format asks for an upgrade", async () => {
  const { texts, resume } = await damaging();
  expect((await resume(texts.with(1, '["store format 4: upgrade",{}]'))).message).toMatch(/format 4.*Upgrade/);
});
