import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { execa } from "execa";
import { readTable } from "loopwright/batch";
import { mockServer } from "loopwright/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };

const checkout = resolve(import.meta.dirname, "../..");
const scratch = mkdtempSync(join(tmpdir(), "loopwright-install-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Runs a program as a user would, without what `npm run` has put in this process's environment. */
function inFolder(cwd, more = {}) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_PATH)/.test(name)),
  );
  env.PATH = env.PATH.split(":")
    .filter((folder) => !folder.startsWith(checkout))
    .join(":");
  return execa({ cwd, env: { ...env, ...more }, extendEnv: false });
}

async function tarball() {
  // It packs dist/ as it has been built. Building again would empty that folder under the suites that run beside this one.
  const { stdout } = await inFolder(checkout)`npm pack --ignore-scripts --silent --pack-destination ${scratch}`;
  return join(scratch, stdout.split("\n").at(-1));
}

const FLOW = `
import { workflow } from "loopwright";
import { structured } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { z } from "zod";

export default workflow({
  name: "mine",
  state: z.object({ topic: z.string(), tags: z.array(z.string()).default([]) }),
  start: "tag",
  nodes: {
    tag: structured({ model: scripted(["['sea', 'rock',]"]), schema: z.array(z.string()), prompt: (s) => s.topic, into: "tags" }),
  },
  edges: { tag: (s) => (s.tags.length > 0 ? "end" : "tag") },
});
`;

const REQUIRE_BANNER =
  'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);';

const numbers = Array.from({ length: 50 }, (_, n) => n);
const FIFTY_NODES = `
import { workflow } from "loopwright";
import { text } from "loopwright/nodes";
import { z } from "zod";

export default workflow({
  name: "fifty",
  state: z.object({ ${numbers.map((n) => `k${n}: z.string().default("")`)} }),
  start: "n0",
  nodes: { ${numbers.map((n) => `n${n}: text({ prompt: (s) => s.k${n}, into: "k${n}" })`)} },
  edges: { ${numbers.map((n) => `n${n}: (s) => (s.k${n} ? "n${(n + 1) % 50}" : "end")`)} },
});
`;

// The oldest zod that the package accepts goes with one source, and the newest with the other.
describe.each([
  ["a tarball", tarball, "zod@~4.2.0"],
  ["a git URL", async () => `git+${pathToFileURL(checkout)}`, "zod@4"],
])("installed from %s", (name, source, zod) => {
  const project = join(scratch, name);
  const $ = inFolder(project);

  beforeAll(async () => {
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
    writeFileSync(join(project, "flow.ts"), FLOW);
    const compilers = ["ts5@npm:typescript@5", "ts7@npm:typescript@7", "@types/node@20"];
    await $`npm install --no-audit --no-fund --prefer-offline ${await source()} ${zod} ${compilers}`;
    // As after a download is tidied away.
    rmSync(join(scratch, `loopwright-${manifest.version}.tgz`), { force: true });
  });

  test("the command runs, stores and draws a user's own workflow", async () => {
    const { stdout } = await $`npx --no loopwright run flow.ts --set topic=tides --json`;
    expect(JSON.parse(stdout)).toMatchObject({ status: "done", state: { topic: "tides", tags: ["sea", "rock"] } });
    expect((await $`npx --no loopwright runs`).stdout).toContain("mine");
    expect((await $`npx --no loopwright draw flow.ts`).stdout).toContain("flowchart");
  });

  test("a missing optional piece is an error that gives the command to install it", async () => {
    const { stderr, exitCode } = await $({ reject: false })`npx --no loopwright draw flow.ts -o flow.svg`;
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/npm i.* @mermaid-js\/mermaid-cli/)]);
  });

  test.each([
    ["esm", "app.mjs", { banner: { js: REQUIRE_BANNER } }],
    ["cjs", "app.cjs", { define: { "import.meta.url": "__filename" } }],
  ])("a program bundled as %s runs with only the SQLite driver beside it", async (format, file, options) => {
    const deployed = join(scratch, `${name} as ${format}`);
    cpSync(join(import.meta.dirname, "app.mjs"), join(project, "app.mjs"));
    const [entryPoints, outfile] = [[join(project, "app.mjs")], join(deployed, file)];
    await build({ entryPoints, outfile, bundle: true, platform: "node", format, ...options });
    mkdirSync(join(deployed, "node_modules"));
    symlinkSync(join(project, "node_modules/@photostructure"), join(deployed, "node_modules/@photostructure"));
    const { stdout } = await inFolder(deployed)`node ${file}`;
    expect(JSON.parse(stdout)).toEqual({ claim: { euros: 40 }, ok: true });
  });

  test("init puts the installed build in the new project", async () => {
    const app = join(scratch, `made from ${name}`);
    await $`npx --no loopwright init ${app} --no-install`;
    await inFolder(app)`tar -xf vendor/loopwright-${manifest.version}.tgz`;
    const { stdout } = await $({
      reject: false,
    })`diff -rq node_modules/loopwright ${join(app, "package")} -x node_modules`;
    expect(stdout.split("\n")).toEqual([expect.stringMatching(/package\.json differ$/)]);
  });

  test("the manual's batch, waiting run and served agent work as written", async () => {
    const order = '{"product": "mugs", "quantity": 12}';
    const server = await mockServer([order, { tool: "refund", args: { order: "A-1" } }, "It is refunded."]);
    onTestFinished(server.close);
    const folder = join(project, "jobs");
    mkdirSync(folder);
    // On each page, the job is a file that starts with its name, and the commands that come next.
    const page = ["docs/batches.md", "README.md", "docs/serving.md"]
      .map((file) => readFileSync(join(checkout, file), "utf8").match(/^```ts\n\/\/ .*?^```sh.*?^```/ms)[0])
      .join("\n");
    for (const [, code, file] of page.matchAll(/^```ts\n(\/\/ (\S+)\n.*?)^```/gms))
      writeFileSync(join(folder, file), code);
    const [write, batch, run, signal, work, serve] = page
      .match(/^(npx|printf) .*/gm)
      .map((line) => line.replace(/ +#.*/, "").replace("npx", "npx --no"));
    const shell = inFolder(folder, { LOOPWRIGHT_MODEL: server.modelName })({ shell: true, reject: false, all: true });
    async function startUntil(command, wanted) {
      // In a process group of its own, so that stopping it also stops what npx has started.
      const child = shell({ detached: true })(command);
      onTestFinished(() => process.kill(-child.pid) && child);
      let printed = "";
      child.all.on("data", (text) => (printed += text));
      await expect.poll(() => printed, { timeout: 60_000 }).toMatch(wanted);
      return printed.match(wanted)[0];
    }

    await shell(write);
    expect((await shell(batch)).exitCode).toBe(0);
    const rows = [];
    for await (const row of readTable(join(folder, "orders.xlsx"))) rows.push(row);
    expect(rows).toMatchObject([{ "order.product": "mugs", "order.quantity": 12, status: "done" }]);

    expect([(await shell(run)).exitCode, (await shell(signal)).exitCode]).toEqual([3, 0]);
    await startUntil(work, /r1 +paused.*a week/);

    const url = await startUntil(`${serve} --port 0`, /http:\S+/);
    async function post(message) {
      const body = JSON.stringify({ id: "c1", messages: [message] });
      const response = await fetch(url, { method: "POST", body, headers: { "content-type": "application/json" } });
      return (await response.text()).match(/^data: \{.*/gm).map((line) => JSON.parse(line.slice(6)));
    }
    const asked = await post({ id: "m1", role: "user", parts: [{ type: "text", text: "Refund A-1" }] });
    const approval = { id: asked.find(({ approvalId }) => approvalId).approvalId, approved: true };
    const parts = [{ type: "tool-refund", state: "approval-responded", approval }];
    const reply = await post({ id: asked[0].messageId, role: "assistant", parts });
    expect(reply.map(({ output, delta }) => output ?? delta ?? "").join("")).toBe("DoneIt is refunded.");
  });

  test.each(["ts5", "ts7"])("the types hold under %s, and 50 nodes stay cheap", async (compiler) => {
    cpSync(join(checkout, "test/types"), join(project, "types"), { recursive: true });
    writeFileSync(join(project, "fifty.ts"), FIFTY_NODES);
    const entries = Object.keys(manifest.exports).filter((entry) => !entry.endsWith(".json"));
    writeFileSync(
      join(project, "entries.ts"),
      entries.map((entry, n) => `export * as e${n} from "loopwright${entry.slice(1)}";`).join("\n"),
    );
    const compilerOptions = {
      strict: true,
      noEmit: true,
      module: "nodenext",
      target: "es2022",
      types: ["node"],
      skipLibCheck: true,
      allowImportingTsExtensions: true,
    };
    writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));

    const { stdout, exitCode } = await $({
      reject: false,
    })`node node_modules/${compiler}/bin/tsc --extendedDiagnostics`;
    expect([exitCode, stdout.match(/.*error TS.*/g)]).toEqual([0, null]);
    expect(Number(stdout.match(/Instantiations:\s+(\d+)/)[1])).toBeLessThan(500_000);
  });
});

describe("a project that init has made and installed", () => {
  const app = join(scratch, "app");
  const $ = inFolder(app, { LOOPWRIGHT_MODEL: undefined, NO_COLOR: "1" });

  beforeAll(async () => {
    const installed = inFolder(join(scratch, "a tarball"), { npm_config_prefer_offline: "true" });
    await installed`npx --no loopwright init ${app}`;
  });

  test("passes its test and its type check, and starts on the model in .env", async () => {
    expect((await $`npm test`).stdout).toMatch(/Tests +\d+ passed/);
    await $`npm run typecheck`;
    const server = await mockServer([
      '["crabs", "rocks", "sea"]',
      "Crabs hide under rocks, and wait for the sea. ".repeat(8),
    ]);
    onTestFinished(server.close);
    writeFileSync(join(app, ".env"), `LOOPWRIGHT_MODEL="${server.modelName}"`);
    expect(JSON.parse((await $`npm start --silent`).stdout).review.approved).toBe(true);
  });

  test("has a working node-llama-cpp with no GPU binary, and a lock file that installs again", async () => {
    expect(readdirSync(join(app, "node_modules/@node-llama-cpp")).join()).not.toMatch(/cuda|vulkan/);
    const script =
      'import("node-llama-cpp").then((l) => l.getLlama({ build: "never" })).then((l) => console.log(l.buildType))';
    expect((await $`node -e ${script}`).stdout).toBe("prebuilt");
    await $`npm ci --dry-run --ignore-scripts --prefer-offline`;
  });

  test("runs the tutorial's file and commands, in their order", async () => {
    const page = readFileSync(join(checkout, "docs/tutorial.md"), "utf8");
    writeFileSync(join(app, "refund.ts"), page.match(/^```ts\n(.*?)^```/ms)[1]);
    let printed = "";
    // The inspector runs until it is stopped, and a real model needs a download or a key.
    for (const command of page.match(/^npx loopwright (?!inspect|.*--model).*/gm)) {
      printed += `${(await $({ shell: true, reject: false, all: true })(command.replace("npx", "npx --no"))).all}\n`;
    }
    expect(printed).toMatch(/↻.*↻.*Refund €40\?.*paused.*Paid €40.*"euros": ?40.*flowchart/s);
    expect(printed).not.toMatch(/^error/m);
  });
});
