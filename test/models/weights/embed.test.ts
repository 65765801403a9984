// A tiny generated BERT, downloaded, converted and run by node-llama-cpp.
import { describeEmbedder } from "@loopwright/models";
import { embed } from "loopwright/nodes";
import { expect, test } from "vitest";
import { oneNode } from "../setup.ts";
import { startHub, tinyBert } from "./hub.ts";

const model = "local/a/b";
const words = (count) => "a ".repeat(count);

test("a run hears of the download, and the vectors cost nothing", async () => {
  await startHub(tinyBert());
  const events = [];
  const flow = oneNode(async (_, ctx) => ({ out: await embed({ model, texts: ["a b", "c"], ctx }) }));
  const { state, usage } = await flow.run({}, { onEvent: (event) => events.push(event) });
  expect(state.out.vectors.map((vector) => [vector.length, Math.hypot(...vector)])).toEqual([
    [64, expect.closeTo(1, 6)],
    [64, expect.closeTo(1, 6)],
  ]);
  expect(usage).toMatchObject({ inputTokens: 7, costUsd: 0 });
  const { done, total } = events.findLast(({ type }) => type === "model.download");
  expect([done, total]).toEqual([total, tinyBert()["model.safetensors"].length]);
});

test("a text has one vector, whatever is embedded with it or at the same time", async () => {
  await startHub(tinyBert());
  const texts = ["a", "b c d", "es f", "g h"];
  const [together, ...apart] = await Promise.all(
    [texts, ...texts.map((text) => [text])].map((texts) => embed({ model, texts })),
  );
  expect(apart.flatMap(({ vectors }) => vectors)).toEqual(together.vectors);
  expect(new Set(together.vectors.map(String)).size).toBe(4);
});

test("a text at the model's limit is read, and one token more is an error", async () => {
  await startHub(tinyBert());
  const { id, maxTokens, countTokens } = await describeEmbedder(model);
  expect([id, maxTokens, countTokens(words(14))]).toEqual([model, 16, 16]);
  // A marker in a text is plain text: "[", "s" and "]" are not the one token [SEP].
  expect(countTokens("[SEP]")).toBe(5);
  const { vectors } = await embed({ model, texts: [words(14), `${words(13)} b`] });
  expect(vectors[0]).not.toEqual(vectors[1]);
  await expect(embed({ model, texts: ["a", words(15)] })).rejects.toMatchObject({
    reason: "context",
    message: expect.stringMatching(/^texts\[1\] is too long for local\/a\/b: it has 17 tokens, and the model reads 16/),
  });
});
