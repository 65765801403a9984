import { memoryStore, workflow } from "loopwright";
import { generate, structured } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";

async function systemFor(schema) {
  const model = scripted([""]);
  await generate({ model, schema, prompt: "Go", maxAttempts: 1 }).catch(() => {});
  return model.requests[0]?.messages[0]?.content;
}

describe("the schema", () => {
  test("is an outline, with a note for each description, format and default", async () => {
    const Port = z.object({ name: z.string().describe("As on the chart") }).meta({ id: "OutlinedPort" });
    const schema = z.object({
      ports: z.array(Port),
      on: z.iso.date().nullable(),
      tide: z.enum(["high", "low"]).default("low"),
      fees: z.record(z.string(), z.int()),
    });
    expect((await systemFor(schema)).split("\n").slice(1)).toEqual([
      '{"ports": [{"name": string}, ...], "on": string | null, "tide"?: "high" | "low", "fees": {[key: string]: integer}}',
      "- ports[].name: As on the chart",
      "- on: a date as YYYY-MM-DD",
      '- tide: "low" by default',
    ]);
  });

  test("is also sent whole when it has rules, and only whole when it is recursive or holds no object", async () => {
    expect(await systemFor(z.object({ berth: z.int().max(9) }))).toMatch(/"maximum":9[\s\S]*\{"berth": integer\}$/);
    expect(await systemFor(z.array(z.string()))).toMatch(/JSON Schema:\n\{"type":"array".*$/);
    const Tree = z.object({
      get children() {
        return z.array(Tree);
      },
    });
    expect(await systemFor(Tree)).toMatch(/JSON Schema:\n.*"\$ref":"#".*$/);
  });
});

test("a model that repeats a rejected reply starts afresh, at a higher temperature", async () => {
  const model = scripted(["many", "many", "3"]);
  await generate({ model, schema: z.int(), prompt: "Count", settings: { temperature: 0, maxTokens: 9 } });
  expect(model.requests.map(({ messages, settings }) => [messages.length, settings])).toEqual([
    [2, { temperature: 0, maxTokens: 9 }],
    [4, { temperature: 0, maxTokens: 9 }],
    [2, { temperature: 0.7, maxTokens: 9 }],
  ]);
  expect(model.requests[2]?.messages[0]?.content).toContain("No JSON answer was found");
});

describe("output.partial", () => {
  const flow = workflow({
    name: "partial",
    state: z.object({ answer: z.unknown().optional() }),
    start: "ask",
    nodes: { ask: structured({ schema: z.looseObject({}), prompt: "Go", into: "answer" }) },
    edges: { ask: "end" },
  });

  /** Streams each list of deltas as one reply. */
  async function partials(...replies) {
    const [store, heard] = [memoryStore(), [] as unknown[]];
    function model({ onDelta }) {
      let text = "";
      for (const delta of replies.shift()) {
        text = delta.reset ? "" : text + delta;
        onDelta(delta.reset ? delta : { text: delta });
      }
      return text;
    }
    const onEvent = (event) => event.type === "output.partial" && heard.push([event.attempt, event.value]);
    const { id } = await flow.run({}, { store, deps: { model }, onEvent });
    return { heard, stored: (await store.load(id))?.events.map(({ type }) => type) };
  }

  test("shows the answer as it grows, with no half number, key or escape, and no thinking", async () => {
    const deltas = [
      '<think>{"a": 1}',
      '</think>```json\n{"po',
      'rt": "Br',
      "\\u00",
      'e9st", "days": [1',
      "2, 3",
      "]}\n```",
    ];
    const { heard, stored } = await partials(deltas);
    expect(stored).not.toContain("output.partial");
    expect(heard).toEqual(
      [{}, { port: "Br" }, ...[[], [12], [12, 3]].map((days) => ({ port: "Brést", days }))].map((value) => [1, value]),
    );
  });

  test("takes a closing tag for the end of thinking, but not inside a string", async () => {
    const { heard } = await partials(['Maybe {"a": 1}</think>{"b": "x', '"}']);
    expect(heard).toEqual([[1, { b: "x" }]]);
    expect((await partials(['{"tag": "</think>", "c": [1]}'])).heard).toEqual([[1, { tag: "</think>", c: [1] }]]);
  });

  test("starts over with a retried call or another attempt", async () => {
    const { heard } = await partials(['{"a": "x', { reset: true }, '{"b": "y'], ['{"c": true}']);
    expect(heard).toEqual([
      [1, { a: "x" }],
      [1, { b: "y" }],
      [2, { c: true }],
    ]);
  });
});
