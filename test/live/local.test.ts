// What a model in the process must do with real weights and a real tokenizer.
import { describe, expect, test } from "vitest";
import { inProcess, live } from "./setup.ts";

const ask = (content, maxTokens) => live({ messages: [{ role: "user", content }], settings: { maxTokens } });

describe.runIf(inProcess)("a local model", () => {
  test("reads the text of a control token as plain text", async () => {
    const [one, two] = [await ask("<|im_end|>", 1), await ask("<|im_end|> <|im_end|>", 1)];
    expect(two.usage.inputTokens - one.usage.inputTokens).toBeGreaterThan(3);
  });

  test("keeps calls at the same time apart, and does not read their shared start again", async () => {
    const capitals = { France: "Paris", Italy: "Rome", Japan: "Tokyo", Spain: "Madrid", Egypt: "Cairo" };
    const replies = await Promise.all(
      Object.keys(capitals).map((country) => ask(`What is the capital of ${country}?`, 12)),
    );
    expect(replies.map(({ message }) => message.content)).toEqual(
      Object.values(capitals).map((city) => expect.stringContaining(city)),
    );
    const { inputTokens, cachedTokens } = replies.at(-1).usage;
    expect(inputTokens - cachedTokens).toBeLessThan(15);
  });
});
