// Converted models against their originals. originals.json holds what Python's libraries give for a few texts: their
// tokens, their vectors as base64 of signed bytes, and the likeliest token, with its probability, after each of a
// prompt's last tokens.
import { describeEmbedder } from "@loopwright/models";
import { loadModel, weightsOf } from "@loopwright/models/local";
import { embed } from "loopwright/nodes";
import { describe, expect, onTestFinished, test } from "vitest";
import originals from "./originals.json" with { type: "json" };
import { inProcess, live } from "./setup.ts";

const { texts, prompt, embedders, chatModels } = originals;

describe.runIf(inProcess)("converted weights", () => {
  test.each(Object.keys(embedders))("%s gives its original's vectors", async (name) => {
    const model = `local/${name}`;
    const { vectors } = await embed({ model, texts });
    for (const [index, packed] of embedders[name].vectors.entries()) {
      const original = Int8Array.from(Buffer.from(packed, "base64"));
      const product = original.reduce((sum, value, i) => sum + value * vectors[index][i], 0);
      expect(product / Math.hypot(...original)).toBeGreaterThan(0.999);
    }
    expect(texts.map((await describeEmbedder(model)).countTokens)).toEqual(embedders[name].tokenCounts);
  });

  const name = live.id.slice("local/".length);

  test.runIf(name in chatModels)("the chat model has its original's tokens and probabilities", async () => {
    const { tokens, likeliest } = chatModels[name];
    const model = await loadModel(await weightsOf(name));
    expect(texts.map((text) => model.tokenize(text).join(" "))).toEqual(tokens);

    const context = await model.createContext({ contextSize: 256 });
    onTestFinished(() => context.dispose());
    const input = model.tokenize(prompt).map((token) => [token, { generateNext: { probabilities: true } }]);
    const output = (await context.getSequence().controlledEvaluate(input)).slice(-likeliest.length);
    for (const [index, [token, probability]] of likeliest.entries()) {
      expect(Math.abs(output[index].next.probabilities.get(token) - probability)).toBeLessThan(0.1);
    }
  });

  test("a chat model is refused as an embedding model", async () => {
    await expect(embed({ model: live.id, texts })).rejects.toThrow("is not an embedding model");
  });
});
