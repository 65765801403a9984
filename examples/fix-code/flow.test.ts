import { fileURLToPath } from "node:url";
import { scripted } from "loopwright/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import flow from "./flow.ts";
import input from "./input.json" with { type: "json" };

const median = (compare) => `function median(list) {
  console.log("sorting");
  if (list.length === 0) return null;
  const sorted = [...list].sort(${compare});
  return (sorted[(list.length - 1) >> 1] + sorted[list.length >> 1]) / 2;
}`;
const writes = (...versions) => scripted(versions.map((code) => JSON.stringify({ code })));

async function failuresOf(code, more) {
  const { state } = await flow.run({ ...input, maxRounds: 1, ...more }, { deps: { model: writes(code) } });
  expect(state.passed).toBe(false);
  return state.failures;
}

test("a failing case goes back to the model, until the code passes", async () => {
  const model = writes(median(""), median("(a, b) => a - b"));
  const { state, trace } = await flow.run(input, { deps: { model } });
  expect(trace.map(({ node }) => node)).toEqual(["write", "test", "write", "test"]);
  expect(state).toMatchObject({ passed: true, failures: [], code: median("(a, b) => a - b") });
  expect(model.requests[1].messages[1].content).toContain("median([10,9,100]) should give 10, but gave 100");
});

test("code that does not parse is a failure", async () => {
  expect((await failuresOf("function median( {"))[0]).toContain("SyntaxError");
});

test("an endless loop is stopped", async () => {
  expect(await failuresOf("for (;;);", { timeoutMs: 300 })).toEqual(["It did not finish in 300 ms."]);
});

test("exiting early is no pass", async () => {
  expect(await failuresOf("process.exit(0)")).toEqual([expect.stringContaining("ended the process")]);
});

test("the code sees none of the parent's variables", async () => {
  vi.stubEnv("EXAMPLE_SETTING", "set");
  onTestFinished(() => vi.unstubAllEnvs());
  expect((await failuresOf('const median = () => process.env.EXAMPLE_SETTING ?? "unset"'))[0]).toContain('"unset"');
});

test("the code cannot read files", async () => {
  const path = JSON.stringify(fileURLToPath(new URL("input.json", import.meta.url)));
  const [failure] = await failuresOf(
    `const median = () => process.getBuiltinModule("fs").readFileSync(${path}, "utf8")`,
  );
  expect(failure).toMatch(/threw .*restricted/);
});
