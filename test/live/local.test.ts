// What a model in the process must do with real weights and a real tokenizer.
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { inProcess, live } from "./setup.ts";

const ask = (content, maxTokens, schema) =>
  live({ messages: [{ role: "user", content }], schema, settings: { maxTokens } });
const schema = z.toJSONSchema(z.object({ city: z.string() }));

describe.runIf(inProcess)("a local model", () => {
  test("reads the text of a control token as plain text", async () => {
    const [one, two] = [await ask("<|im_end|>", 1), await ask("<|im_end|> <|im_end|>", 1)];
    expect(two.usage.inputTokens - one.usage.inputTokens).toBeGreaterThan(3);
  });

  test("keeps calls at the same time apart, and does not read their shared start again", async () => {
    const cities = ["Oslo", "Rome", "Tokyo", "Madrid", "Cairo"];
    const replies = await Promise.all(
      cities.map((city) => ask(`Copy this JSON exactly: {"city": "${city}"}`, 24, schema)),
    );
    expect(replies.map(({ message }) => JSON.parse(message.content).city)).toEqual(cities);
    const { inputTokens, cachedTokens } = replies.at(-1).usage;
    expect(inputTokens - cachedTokens).toBeLessThan(15);
  });
});
