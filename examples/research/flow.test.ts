import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryStore } from "loopwright";
import { expect, onTestFinished, test } from "vitest";
import research from "./flow.ts";

function model({ messages }) {
  const prompt = messages.at(-1).content;
  if (prompt.startsWith("List")) return '["Why", "How"]';
  if (prompt.startsWith("Review")) return '{"approved": true, "feedback": "Good."}';
  return prompt.includes("Feedback: Shorter") ? "Short." : "A long paragraph.";
}

async function pausedRun() {
  const folder = await mkdtemp(join(tmpdir(), "research-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const options = { store: memoryStore(), deps: { model, folder } };
  const { id } = await research.run({ topic: "Tides" }, options);
  async function decide(answer) {
    const [question] = (await options.store.load(id)).questions;
    return research.resume(id, { ...options, answers: { [question.id]: answer } });
  }
  return { folder, decide };
}

test("it publishes the revised text that the person approved", async () => {
  const { folder, decide } = await pausedRun();
  const { questions } = await decide({ action: "revise", note: "Shorter" });
  expect(await readdir(folder)).toEqual([]);

  const { state } = await decide({ action: "publish" });
  const published = await readFile(state.file, "utf8");
  expect(published).toBe("# Tides\n\n## Why\n\nShort.\n\n## How\n\nShort.\n");
  expect(published.trim()).toBe(questions[0].data);
});

test("a discarded report is not published", async () => {
  const { folder, decide } = await pausedRun();
  expect((await decide({ action: "discard" })).status).toBe("done");
  expect(await readdir(folder)).toEqual([]);
});
