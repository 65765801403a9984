// The commands batch, questions, answer and eval on tables. What they do is tested in test/batch.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { workflow } from "loopwright";
import { structured } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { mockServer } from "loopwright/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { BIN, flow, HEADER, jsonLines, project } from "./harness.ts";

const ASKING = `${HEADER} import { text } from "loopwright/nodes";
  const ask = (into) => text({ prompt: (s) => into + " " + s.word, into });
  export default workflow({
    name: "asking",
    state: z.object({ word: z.string(), first: z.string().optional(), second: z.string().optional() }),
    start: "first",
    nodes: { first: ask("first"), second: ask("second") },
    edges: { first: "second", second: "end" },
  });`;

async function serve(answer, options) {
  const server = await mockServer(answer, options);
  onTestFinished(() => server.close());
  return server;
}
const lastMessage = ({ messages }) => messages.at(-1).content;

test("a table's flags reach its reader, and its own columns are printed with each row", async () => {
  const { cli, file } = project();
  const table = file("in.csv", "Id;Body;N\n007;hello;1,250\n");
  const missing = await cli(["batch", flow("echo"), table, "--column", "text=Bdy"]);
  expect([missing.code, missing.stderr]).toEqual([2, expect.stringContaining('Did you mean "Body"?')]);
  const unsettled = await cli(["batch", flow("echo"), table]);
  expect([unsettled.code, unsettled.stderr]).toEqual([1, expect.stringMatching(/row 2: Column "N".*--decimal/)]);
  const { stdout } = await cli(["batch", flow("echo"), table, "--column", "text=Body", "--decimal", ","]);
  expect(jsonLines(stdout)).toMatchObject([{ line: 2, state: { text: "hello", n: 1.25 }, columns: { Id: "007" } }]);
  expect((await cli(["batch", flow("echo"), table, "-o", table])).code).toBe(2);
});

test("an edited file stops the batch, --dry-run says why, and --keep or --redo goes on", async () => {
  const { cli, file } = project();
  const source = readFileSync(flow("echo"), "utf8");
  const batch = (name, text, ...more) => cli(["batch", file(name, text), "-", ...more], { stdin: "{}" });
  await batch("a.ts", source);
  const edited = source.replace('"second"] }', '"edited"] }');
  expect(await batch("b.ts", edited)).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(/--redo.*--keep/),
  });
  expect((await batch("b.ts", edited, "--dry-run", "--redo")).stdout).toMatch(/^1 row would run · 1 stale\n/);
  const stale = await batch("b.ts", edited, "--keep");
  expect([stale.code, jsonLines(stale.stdout)[0].stale, stale.stderr]).toEqual([
    0,
    true,
    expect.stringContaining("--redo"),
  ]);
  expect(jsonLines((await batch("b.ts", edited, "--redo")).stdout)[0].state.seen).toEqual(["first", "edited"]);
});

test("a spent budget says so, and the file lists the rows that were skipped", async () => {
  const { cli, file, dir } = project();
  const { modelName } = await serve(lastMessage);
  const output = join(dir, "out.csv");
  const args = [file("flow.ts", ASKING), file("in.csv", "word\na\nb\n"), "-o", output, "-m", modelName];
  const { code, stderr } = await cli(["batch", ...args, "--total-budget", "requests=2"]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/Stopped: .*2 requests.*\n.*1 of 2 rows done · 1 skipped/)]);
  expect(readFileSync(output, "utf8")).toMatch(/\na,first a,second a,done,.*\r\nb,,,skipped,/);
});

test("after kill -9 the same command pays for no finished call again, and writes the same file", async () => {
  const { cli, file, dir, store } = project();
  const asked = [];
  let isHolding = true;
  const { modelName } = await serve((request) => {
    asked.push(lastMessage(request));
    return isHolding && asked.at(-1) === "second c" ? new Promise(() => {}) : asked.at(-1).toUpperCase();
  });
  const inputs = [file("flow.ts", ASKING), file("in.csv", "word\na\nb\nc\nd\n"), "-m", modelName, "-c", "1"];
  const batch = (output, store) => ["batch", ...inputs, "-o", join(dir, output), "--store", store];

  // With its clock behind, its lease of 15 seconds ends a second after it is killed.
  const behind = file("behind.cjs", "const { now } = Date; Date.now = () => now() - 14_000;");
  const killed = execa("node", ["--require", behind, BIN, ...batch("out.csv", store)], { reject: false });
  await vi.waitFor(() => expect(asked).toContain("second c"), 40_000);
  killed.kill("SIGKILL");
  await killed;
  expect(existsSync(join(dir, "out.csv"))).toBe(false);

  isHolding = false;
  asked.length = 0;
  const again = await cli(batch("out.csv", store));
  expect([again.code, asked]).toEqual([0, ["second c", "first d", "second d"]]);
  await cli(batch("straight.csv", join(dir, "other.db")));
  expect(readFileSync(join(dir, "out.csv"), "utf8")).toBe(readFileSync(join(dir, "straight.csv"), "utf8"));
});

test("output that the disk takes only part of is a failure", async () => {
  const { file, store } = project();
  const output = file("out", Buffer.alloc(2048 * 1024 - 100));
  const script = 'ulimit -f 2048; node "$0" batch "$1" "$2" --store "$3" >> "$4"';
  const inputs = file("in.jsonl", JSON.stringify({ text: "x".repeat(1000) }));
  const { exitCode, stderr } = await execa("bash", ["-c", script, BIN, flow("echo"), inputs, store, output], {
    reject: false,
  });
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining("could not be written")]);
});

test("answer goes on with the model that the batch had, and its exit code says what is left", async () => {
  const { cli, file, dir } = project();
  const { modelName } = await serve(lastMessage);
  const asksFirst =
    'first: async (s, ctx) => ({ first: await ctx.ask("first", { prompt: s.word, schema: z.enum(["x"]) }) })';
  const source = file("flow.ts", ASKING.replace('first: ask("first")', asksFirst));
  const batch = () => cli(["batch", source, file("in.csv", "word\na\nb\n"), "-m", modelName, "-c", "1"]);
  expect((await batch()).code).toBe(3);
  expect(jsonLines((await cli(["questions", "--json"])).stdout).map(({ prompt }) => prompt)).toEqual(["a", "b"]);

  await cli(["questions", "-o", join(dir, "review.csv")]);
  const sheet = readFileSync(join(dir, "review.csv"), "utf8");
  const answer = (a, b) =>
    cli(["answer", source, file("filled.csv", sheet.replace(",a,,", `,a,${a},`).replace(",b,,", `,b,${b},`))]);
  expect(await answer("x", "y")).toMatchObject({ code: 2, stderr: expect.stringContaining('row 3: Column "answer"') });
  expect((await answer("x", "")).code).toBe(3);
  expect((await answer("x", "x")).code).toBe(0);
  expect(jsonLines((await batch()).stdout).map(({ state }) => state.second)).toEqual(["second a", "second b"]);
});

test("answer gives each run the deps of its own user", async () => {
  const { cli, file, dir, store: path } = project();
  const source = file(
    "flow.ts",
    `${HEADER} export const deps = (user) => ({ account: "of " + user });
    const pay = async (_, ctx) => ({ paid: (await ctx.ask("ok", { prompt: "Pay?", schema: z.boolean() })) && ctx.deps.account });
    export default workflow({ name: "w", state: z.object({ paid: z.json().optional() }), start: "pay", nodes: { pay }, edges: { pay: "end" } });`,
  );
  const store = sqliteStore(path);
  onTestFinished(store.close);
  const { default: paying } = await import(source);
  for (const user of ["ada", "bob"]) await paying.run({}, { store, user, id: user });

  await cli(["questions", "-o", join(dir, "review.csv")]);
  const sheet = readFileSync(join(dir, "review.csv"), "utf8").replaceAll("Pay?,,", "Pay?,yes,");
  expect((await cli(["answer", source, file("filled.csv", sheet)])).code).toBe(0);
  expect([(await store.load("ada")).state.paid, (await store.load("bob")).state.paid]).toEqual(["of ada", "of bob"]);
});

test("eval shows models side by side, compares with a baseline, and fails below --min", async () => {
  const { cli, file, dir } = project();
  const [good, bad] = [await serve(lastMessage), await serve(() => "\x1b[2J")];
  const cases = file(
    "cases.csv",
    `word,expected.first\n${[..."abcdef"].map((word) => `${word},first ${word}`).join("\n")}`,
  );
  const evaluate = (...args) => cli(["eval", file("flow.ts", ASKING), cases, "--min", "0.9", ...args]);
  const [json, html] = ["last.json", "report.html"].map((name) => join(dir, name));
  expect((await evaluate("-m", good.modelName, "-o", json)).code).toBe(0);

  const both = await evaluate("-m", good.modelName, "-m", bad.modelName, "--baseline", json, "-o", html);
  expect(both.stdout).toMatch(/Score +100.0% +0.0%/);
  expect(both.stdout).toContain('first: expected "first a", got "\\u001b[2J"');
  const worse =
    /Worse with .* than with the baseline.*\n +case 2 \(100.0% → 0.0%\): "a"\n(.*)\n.* show (\S+).*\n.* show (\S+)/;
  const [, answers, ...runs] = worse.exec(both.stdout);
  expect(answers.trim()).toBe('first: expected "first a", was "first a", now "\\u001b[2J"');
  const [was, now] = [await cli(["show", runs[0]]), await cli(["show", runs[1]])];
  expect([was.code, now.code, was.stdout === now.stdout]).toEqual([0, 0, false]);
  expect(readFileSync(html, "utf8")).toMatch(/Worse than before \(6\).*<th>Before<\/th><th>Now<\/th>/s);
  expect(both.stdout).toMatch(/0 better, 6 worse.*worse by more than noise \(p = 0.031\)/);
  expect([both.code, both.stderr, existsSync(html)]).toEqual([1, expect.stringContaining("below the minimum"), true]);
  expect((await evaluate("--baseline", file("other.json", "{}"))).stderr).toContain("is not an evaluation report");
});

test("eval takes its score function from the workflow's file", async () => {
  const { cli, file } = project();
  const source = file("flow.ts", `${readFileSync(flow("echo"), "utf8")}\nexport const score = ({ got }) => got.n;`);
  const { stdout } = await cli(["eval", source, file("cases.csv", "n\n0.5\n1"), "--json"]);
  expect(JSON.parse(stdout).score).toBe(0.75);
});

test("learn takes cases in, says where a node stands, and corrects, exports and deletes its checked answers", async () => {
  const { cli, file } = project();
  const Team = z.enum(["billing", "shipping"]);
  const options = { schema: Team, model: () => '"billing"', review: { accuracy: 0.9 } };
  const made = workflow({
    name: "sorting",
    state: z.object({ text: z.string(), team: Team.optional() }),
    start: "sort",
    nodes: { sort: structured({ ...options, prompt: (s) => s.text, into: "team" }) },
    edges: { sort: "end" },
  });
  // The command runs from the source here, and a file's own imports would get the built copy.
  vi.stubGlobal("sorting", made);
  onTestFinished(() => void vi.unstubAllGlobals());
  const sorting = file("sorting.ts", "export default globalThis.sorting;");
  const learn = (...more) => cli(["learn", sorting, ...more]);
  expect(await learn(file("cases.csv", "text,expected.team\nMy card,billing\nMy box,shiping\n"))).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^sort: 1 checked answer\n.*needs about \d+ more checks to promise 90%/),
    stderr: expect.stringContaining("case 3"),
  });
  const [id] = /^\w{10}/m.exec((await learn("--list")).stdout);
  expect((await learn("--correct", id, "--to", "sales")).code).toBe(2);
  await learn("--correct", id, "--to", "shipping");
  await learn("-o", file("out.jsonl", ""));
  const exported = jsonLines(readFileSync(join(sorting, "../out.jsonl"), "utf8"));
  expect(exported).toEqual([{ input: { text: "My card" }, expected: { team: "shipping" } }]);
  expect((await learn("--delete", id)).stdout).toBe("Deleted 1 checked answer.\n");
});
