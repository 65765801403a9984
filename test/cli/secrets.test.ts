import { mockServer } from "loopwright/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { HEADER, project } from "./harness.ts";

const KEY = "k7Qw93xTz51LmN8pRv";
const withNode = (node) => `${HEADER} import { text } from "loopwright/nodes";
  export default workflow({ name: "w", state: z.object({ text: z.string().default("") }), start: "a",
    nodes: { a: ${node} }, edges: { a: "end" } });`;

/** All that the command prints for a run that fails, and about it afterwards. */
async function printedFor(node, flags) {
  const { cli, file } = project();
  const options = { env: { LOOPWRIGHT_DEBUG: "1" } };
  const run = await cli(["run", file("flow.ts", withNode(node)), "--id", "r", "--stream", "--json", ...flags], options);
  const printed = [run];
  for (const line of ["show r", "show r --json", "runs --json", "export r"]) printed.push(await cli(line.split(" ")));
  expect(run.code).toBeGreaterThan(0);
  return printed.map(({ stdout, stderr }) => stdout + stderr).join("");
}

test.each([
  ["in the query", (url) => `${url}?api-key=${KEY}#m`],
  ["as the password", (url) => `${url.replace("//", `//me:${KEY}@`)}#m`],
  ["in a URL with no model", (url) => `${url}?key=${KEY}`],
])("a key %s of --model is never printed", async (_, nameAt) => {
  const server = await mockServer([], { apiKey: "another" });
  onTestFinished(server.close);
  const printed = await printedFor('text({ prompt: "Hi", into: "text" })', ["--model", nameAt(server.url)]);
  expect(printed).toContain("error");
  expect(printed).not.toContain(KEY);
});

test("the line that resumes a run keeps --model, with a mark where its key was", async () => {
  const printed = await printedFor('() => { throw new Error("No") }', ["-m", `http://127.0.0.1:9/v1?key=${KEY}#m`]);
  expect(printed).toContain("--model 'http://127.0.0.1:9/v1?key=***#m'");
});

test("a key from the environment is not printed by an error, its stack trace or a mistyped flag", async () => {
  vi.stubEnv("SHOP_API_KEY", KEY);
  onTestFinished(() => void vi.unstubAllEnvs());
  const thrower = '() => { throw new Error("No", { cause: new Error("Refused " + process.env.SHOP_API_KEY) }) }';
  expect(await printedFor(thrower, [])).not.toContain(KEY);
  expect(await printedFor(thrower, [`--modle=${KEY}`])).not.toContain(KEY);
});
