import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaNode } from "execa";
import { agent } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { expect, onTestFinished, test, vi } from "vitest";

vi.setConfig({ testTimeout: 60_000 });

async function setUp() {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-agents-"));
  const path = join(folder, "runs.db");
  const store = sqliteStore(path);
  await store.list();
  onTestFinished(async () => {
    await store.close();
    rmSync(folder, { recursive: true });
  });
  function start(task: string, name = "") {
    const child = execaNode(new URL("worker.mjs", import.meta.url), [task, path, name], { reject: false });
    onTestFinished(() => void child.kill("SIGKILL"));
    return child;
  }
  return { store, start };
}

test("after kill -9 during one of three tools, a resume repeats no model call and no finished tool", async () => {
  const { store, start } = await setUp();
  const first = start("start");
  const finished = async () => (await store.load("r"))?.records.filter(({ name }) => name.startsWith("tool:"));
  await expect.poll(finished, { timeout: 50_000 }).toHaveLength(2);
  first.kill("SIGKILL");
  expect((await first).stdout.split("\n")).toEqual(["model", "a", "b", "slow"]);
  expect((await start("resume")).stdout.split("\n")).toEqual(["slow", "model", "a ok,b ok,slow ok"]);
});

test("two processes that send turns at once lose none and interleave none", async () => {
  const { store, start } = await setUp();
  const children = ["a", "b"].map((name) => start("talk", name));
  await Promise.all(children.map(({ stdout }) => once(stdout, "data")));
  for (const { stdin } of children) stdin.end();
  expect(await Promise.all(children)).toMatchObject([{ exitCode: 0 }, { exitCode: 0 }]);

  const said = (await agent({ name: "helper" }).session({ store, id: "shared" }).transcript()).map(({ content }) =>
    String(content),
  );
  const asked = said.filter((_, index) => index % 2 === 0);
  expect(said).toEqual(asked.flatMap((text) => [text, `re ${text}`]));
  expect(asked.sort()).toEqual(["a1", "a2", "a3", "a4", "a5", "b1", "b2", "b3", "b4", "b5"]);
});

test("after kill -9 in the middle of a summary, a resume repeats no call that had ended", async () => {
  const { start } = await setUp();
  const first = start("summarize");
  let heard = "";
  first.stdout.on("data", (chunk) => (heard += chunk));
  await expect.poll(() => heard.match(/^summary.*\n/gm), { timeout: 50_000 }).toHaveLength(3);
  first.kill("SIGKILL");
  const [refused, ...summaries] = (await first).stdout.split("\n");
  const after = (await start("go on")).stdout.split("\n");
  expect([refused, after[0], ...after.slice(-2)]).toEqual(["reply", summaries[2], "reply", "50 facts"]);
  expect(after.slice(1, -2).filter((call) => call === "reply" || summaries.includes(call))).toEqual([]);
});
