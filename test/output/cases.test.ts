import { generate } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import fixture from "./healing-cases.json" with { type: "json" };

const { cases, schemas } = fixture;

const ask = (schema, model) => generate({ model, schema: z.fromJSONSchema(schemas[schema]), prompt: "Go" });

describe("a reply with one reading needs no second call", () => {
  test.each(cases.filter((each) => !each.reask))("$name", async ({ schema, reply, value }) => {
    const { output, attempts } = await ask(schema, scripted([reply]));
    expect(output).toStrictEqual(value);
    expect(attempts).toHaveLength(1);
  });
});

describe("any other reply goes back to the model with its problems", () => {
  test.each(cases.filter((each) => each.reask))("$name", async ({ schema, reply }) => {
    const good = cases.find((each) => each.schema === schema && !each.reask);
    const model = scripted([reply, good.reply]);
    const { output, attempts } = await ask(schema, model);
    expect(output).toStrictEqual(good.value);
    expect(model.requests[1].messages.at(-1).content).toContain(attempts[0].problems[0].message);
  });
});
