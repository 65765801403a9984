import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { agent, knowledge, memory } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { folderWith } from "../knowledge/suite.ts";
import { jsonLines, project, ROOT } from "./harness.ts";

test("memories lists and deletes facts, and its prune command deletes the runs that hold them", async () => {
  const { cli, store: file } = project();
  const store = sqliteStore(file);
  const helper = agent({ name: "helper", capabilities: [memory()] });
  for (const [id, user, fact] of [
    ["a1", "ann", "Rows \x1b[2J."],
    ["a2", "ann", "Sings."],
    ["b1", "bob", "Sails."],
  ])
    await helper.run("Hi", { store, id, user, model: scripted([{ tool: "remember", args: { fact } }, "Fine."]) });
  await store.close();

  expect((await cli(["memories", "--user", "ann"])).stdout).toMatch(
    /^\w+ {2}ann {2}Sings.\n\w+ {2}ann {2}Rows \\u001b\[2J.\n$/,
  );
  expect((await cli(["memories", "--forget-all"])).stderr).toContain("--user");
  const rows = jsonLines((await cli(["memories", "--json"])).stdout).at(-1);
  expect((await cli(["memories", "--user", "bob", "--forget", rows.id])).code).toBe(1);
  expect((await cli(["memories", "--user", "ann", "--forget", rows.id])).stderr).toMatch(
    /1 fact\..*prune a2 a1 --store/s,
  );
  expect((await cli(["prune", "a2", "a1"])).stderr).toContain("Deleted 2 runs.");
  expect(jsonLines((await cli(["memories", "--json"])).stdout).map(({ text }) => text)).toEqual(["Sails.", "Sings."]);
});

test("index reports what it did and left out, and searches", async () => {
  const folder = folderWith({ "a.md": "Ropes are cut.", "b.pdf": "no" });
  const index = join(folderWith(), "index.db");
  const { stdout, stderr } = await project().cli([
    "index",
    folder,
    "--index",
    index,
    "--no-embedding-model",
    "--search",
    "rope ropes",
  ]);
  expect(stderr).toMatch(/Left out: Cannot read b.pdf.*2 documents: 1 indexed, 0 removed/s);
  expect(stdout).toBe("a.md\n  Ropes are cut.\n");
});

test("index leaves alone an index that another embedding model made, until it is told to rebuild", async () => {
  const [folder, index] = [folderWith({ "a.md": "Ropes are cut." }), join(folderWith(), "index.db")];
  const own = knowledge(folder, { index, embeddingModel: (texts) => texts.map(() => [1, 0]) });
  await own.update();
  const command = ["index", folder, "--index", index, "--no-embedding-model"];
  expect(await project().cli(command)).toMatchObject({ code: 2, stderr: expect.stringContaining("--rebuild") });
  expect(await own.search("ropes")).toHaveLength(1);
  expect((await project().cli([...command, "--rebuild"])).stderr).toContain("1 indexed");
  await own.close();
});

test("an index survives a kill in the middle of an update", async () => {
  const index = join(folderWith(), "index.db");
  const list = Array.from({ length: 300 }, (_, n) => ({ id: `d${n}`, text: `Topic ${n}.` }));
  const code = `import { knowledge } from "loopwright/nodes";
    const onProgress = ({ done }) => done > 0 && process.kill(process.pid, "SIGKILL");
    await knowledge(JSON.parse(process.argv[1]), { index: process.argv[2], embeddingModel: false }).update({ onProgress });`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", code, JSON.stringify(list), index], {
    cwd: ROOT,
  });
  expect((await once(child, "exit"))[1]).toBe("SIGKILL");

  const documents = knowledge(list, { index, embeddingModel: false });
  expect((await documents.update()).indexed).toBeLessThan(300);
  expect(await documents.search("topic", { limit: Infinity })).toHaveLength(300);
  await documents.close();
});
