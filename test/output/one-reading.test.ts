import { generate } from "loopwright/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { REFUSED, read } from "./read.ts";

const Depth = z.object({ depth: z.number() });
const Light = z.enum(["red", "green"]);
const raw = String.raw;

describe("a reply with one reading", () => {
  test.each([
    ['{"depth": .5}', Depth, { depth: 0.5 }],
    ['{"depth": -.5}', Depth, { depth: -0.5 }],
    ['{"depth": +5}', Depth, { depth: 5 }],
    ['{"depth": 5.}', Depth, { depth: 5 }],
    [raw`{\"depth\": 5}`, Depth, { depth: 5 }],
    [`\`\`\`json\n${raw`{\n  \"depth\": 5\n}`}\n\`\`\``, Depth, { depth: 5 }],
    [raw`[\"say \\\"hi\\\"\"]`, z.array(z.string()), ['say "hi"']],
    ["[TRUE, Null, FALSE, NULL]", z.array(z.boolean().nullable()), [true, null, false, null]],
    ["TRUE", z.enum(["TRUE", "FALSE"]), "TRUE"],
    ["None", z.enum(["None", "Some"]), "None"],
    ["**42**", z.int(), 42],
    ["`true`", z.boolean(), true],
    ["__init__", z.enum(["__init__", "init"]), "__init__"],
    ...["**red**", "*Red*", "`red`", "_red_", "Red.", "**red**.", "**Red.**"].map((reply) => [reply, Light, "red"]),
  ])("%s costs no second call", async (reply, schema, value) => {
    expect((await read(schema, reply)).output).toEqual(value);
  });

  test.each([
    ['{"depth": .}', Depth],
    ['{"depth": 1.2.}', Depth],
    ['{"depth": +4420794600}', Depth],
    ['{"depth": 5.', Depth],
    [raw`{\"depth\": 5`, Depth],
    [raw`{\"depth\": 5, "depth": 6}`, Depth],
    ["**red** or **green**", Light],
    ["~~red~~", Light],
    ["red...", Light],
    ["red?", Light],
  ])("%s is asked for again", async (reply, schema) => expect(await read(schema, reply)).toEqual(REFUSED));
});

describe("an open schema", () => {
  const Tide = z.object({ tide_height: z.string().optional() }).catchall(z.string());

  test.each([{ tide_height_unit: "m" }, { TideHeight: "4" }, { tide_height: "4", tideHeight: "5" }])(
    "leaves %j alone",
    async (value) => expect(await read(Tide, JSON.stringify(value))).toEqual({ output: value, repairs: [] }),
  );

  test("that only allows other keys takes a longer name as it is, and still asks about a typo", async () => {
    const schema = z.looseObject({ height: z.string().optional() });
    expect((await read(schema, '{"heightUnit": "m"}')).output).toEqual({ heightUnit: "m" });
    expect(await read(schema, '{"hieght": "4"}')).toEqual(REFUSED);
  });

  test("still repairs the spelling of a required key that is missing", async () => {
    const schema = z.looseObject({ firstName: z.string() });
    expect((await read(schema, '{"first_name": "Ada"}')).output).toEqual({ firstName: "Ada" });
    const both = { firstName: "Ada", first_name: "A" };
    expect((await read(schema, JSON.stringify(both))).output).toEqual(both);
  });
});

describe("text", () => {
  const textOf = async (reply) => (await generate({ model: () => reply, prompt: "Tide?", maxAttempts: 1 })).output;

  test.each(["Hm.\n</think>\n\nHigh.", "Hm.</think>High.", "</think>High.", "[THINK]Hm[/THINK]High."])(
    "leaves out the thinking in %j",
    async (reply) => expect(await textOf(reply)).toBe("High."),
  );

  test.each(["Use </think> to stop.", "Write `</think>`.", "```\n</think>\n```", "It has <think>a</think> tags."])(
    "keeps the tag in %j",
    async (reply) => expect(await textOf(reply)).toBe(reply),
  );
});
