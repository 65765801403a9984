import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { flow, HEADER, project } from "./harness.ts";

describe("the workflow's file", () => {
  test.each([
    ["export const blog = workflow(good)", "Add: export default blog;"],
    ["export default workflow({ ...good, edges: { a: 'ned' } })", "[invalid_workflow]"],
    ["export default workflow(good); export const deps = 4", '"deps" in'],
    ["export default workflow(good); export const deps = () => { throw new Error('no key') }", "failed: no key"],
    ["import 'not-installed/part'; export default workflow(good)", 'Install "not-installed"'],
    ["export default workflow(good", "Cannot load"],
  ])("%s gets a message with no stack trace", async (source, message) => {
    const { cli, file } = project();
    const good = `const good = { name: "w", state: z.object({}), start: "a", nodes: { a() {} }, edges: { a: "end" } };`;
    const { code, stderr } = await cli(["run", file("flow.ts", `${HEADER} ${good} ${source}`)]);
    expect(code).toBeGreaterThan(0);
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test("an error in the user's code names its file and line", async () => {
    const { cli, file } = project();
    file(
      "my (own) nodes.ts",
      `interface Erased {
        text: string;
      }
      export const read = (s: Erased) => s.text.length;
      export const quote = () => { throw new Error("a reply\\n    at x (/elsewhere.ts:9:9)"); };`,
    );
    const stderrOf = async (name, rest) => {
      const source = `${HEADER} import * as own from "./my (own) nodes.ts";
        export default workflow({ name: "w", state: z.object({}), start: "a", ${rest} });`;
      return (await cli(["run", file(name, source)])).stderr;
    };
    const inNodes = (line) => new RegExp(`^Thrown at out/[^/]+/my \\(own\\) nodes.ts:${line}$`, "m");
    expect(await stderrOf("node.ts", 'nodes: { a: own.read }, edges: { a: "end" }')).toMatch(inNodes(4));
    expect(await stderrOf("edge.ts", "nodes: { a() {} }, edges: { a: own.read }")).toMatch(inNodes(4));
    expect(await stderrOf("quote.ts", 'nodes: { a: own.quote }, edges: { a: "end" }')).toMatch(inNodes(5));
    expect(await stderrOf("load.ts", "nodes: own.misspelt()")).toMatch(/^Thrown at .*load.ts:2$/m);
  });

  test("imports follow the paths in tsconfig.json, and a missing alias is not taken for a package", async () => {
    const { cli, file } = project();
    file("tsconfig.json", '\ufeff{\r\n// aliases\r\n"compilerOptions": { "paths": { "@/*": ["./*"] }, }\r\n}');
    file("word.ts", 'export const word = "aliased";');
    const sourceOf = (from) => `${HEADER} import { word } from "${from}";
      export default workflow({ name: "w", state: z.object({ word: z.string().default(word) }), start: "a",
        nodes: { a() {} }, edges: { a: "end" } });`;
    expect(JSON.parse((await cli(["run", file("flow.ts", sourceOf("@/word"))])).stdout)).toEqual({ word: "aliased" });
    const { stderr } = await cli(["run", file("typo.ts", sourceOf("@/wrod"))]);
    expect(stderr).toContain("Cannot find module '@/wrod'");
    expect(stderr).not.toContain("Install");
  });

  test("a tsconfig.json that extends a missing package stops no file that does without it", async () => {
    const { cli, file } = project();
    file("tsconfig.json", '{ "extends": "@tsconfig/not-installed/tsconfig.json" }');
    expect((await cli(["run", file("flow.ts", readFileSync(flow("echo")))])).code).toBe(0);
  });

  test("its deps reach the nodes, --model replaces their model, and draw makes none", async () => {
    const { cli, file, dir } = project();
    const marker = join(dir, "made");
    const source = file(
      "flow.mjs",
      `${HEADER} import { writeFileSync } from "node:fs";
      export async function deps() { writeFileSync(${JSON.stringify(marker)}, ""); return { key: "k", model: "own" }; }
      export default workflow({ name: "w", state: z.object({ got: z.json().optional() }), start: "a",
        nodes: { a: (_, ctx) => ({ got: { ...ctx.deps } }) }, edges: { a: "end" } });`,
    );
    expect((await cli(["draw", source])).stdout).toMatch(/^flowchart TD/);
    expect(existsSync(marker)).toBe(false);
    expect(JSON.parse((await cli(["run", source])).stdout).got).toEqual({ key: "k", model: "own" });
    expect(JSON.parse((await cli(["run", source, "-m", "openai/other"])).stdout).got).toEqual({
      key: "k",
      model: "openai/other",
    });
  });

  test("an agent takes a prompt and prints its answer, and fails when it gives up", async () => {
    const { cli, file } = project();
    const source = file(
      "agent.ts",
      `import { agent } from "loopwright/nodes";
      const call = { id: "1", type: "function", function: { name: "nothing", arguments: "{}" } };
      const loop = { message: { role: "assistant", content: null, tool_calls: [call] }, finish: "tool_calls" };
      const model = ({ messages }) => (messages.at(-1).content === "42" ? "You said 42." : loop);
      export default agent({ name: "a", model, maxSteps: 2 });`,
    );
    expect(await cli(["run", source, "--set", "prompt=42"])).toMatchObject({ code: 0, stdout: "You said 42.\n" });
    const gaveUp = await cli(["run", source, "--set", "prompt=go round"]);
    expect([gaveUp.code, gaveUp.stdout]).toEqual([1, ""]);
    expect(gaveUp.stderr).toContain("2 model calls without an answer");
    expect((await cli(["batch", source, "-"], { stdin: '{"prompt":"go round"}' })).code).toBe(1);
    expect((await cli(["draw", source])).stdout).toContain("think");
  });
});
