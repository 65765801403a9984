// The time from starting `loopwright run` to its first step, beside a bare Node and a script that runs the same workflow.
// Run `npm run build && node bench/startup/run.mjs [another build's dist/cli.js]`.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { duration, inTempFolder, median, table } from "../harness.mjs";

const ROUNDS = 5;
const REPORT = `process.stdout.write(JSON.stringify([performance.now() * 1000, process.cpuUsage()])); process.exit();`;
const FLOW = `import { workflow } from "loopwright"; import { z } from "zod";
export default workflow({ name: "w", state: z.object({}), start: "a", nodes: { a() { ${REPORT} } }, edges: { a: "end" } });`;
const SCRIPT = `import { sqliteStore } from "loopwright/sqlite"; import flow from "./flow.mjs";
await flow.run({}, { store: sqliteStore("script.db") });`;

/** A project that has the build around `main` installed. */
function projectWith(main, folder) {
  const [cwd, root] = [mkdtempSync(join(folder, "project-")), resolve(main, "../..")];
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/loopwright"));
  symlinkSync(join(root, "node_modules/zod"), join(cwd, "node_modules/zod"));
  const files = { "package.json": '{"type":"module"}', "flow.ts": FLOW, "flow.mjs": FLOW, "script.mjs": SCRIPT };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return cwd;
}

await inTempFolder((folder) => {
  const main = resolve(import.meta.dirname, "../../dist/cli.js");
  const [cwd, other] = [projectWith(main, folder), process.argv[2] && resolve(process.argv[2])];
  const rows = [
    ["Node alone", cwd, ["-e", REPORT]],
    ["A script with a SQLite store", cwd, ["script.mjs"]],
    ["loopwright run flow.mjs", cwd, [main, "run", "flow.mjs"]],
    ["loopwright run flow.ts", cwd, [main, "run", "flow.ts"]],
    ...(other ? [["The other build, flow.ts", projectWith(other, folder), [other, "run", "flow.ts"]]] : []),
  ].map(([name, cwd, args]) => ({ name, cwd, args, wall: [], cpu: [] }));

  // The first round makes the store and fills the loader's cache, and is not counted.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { cwd, args, wall, cpu } of rows) {
      const [micros, { user, system }] = JSON.parse(execFileSync(process.execPath, args, { cwd, env: {} }));
      if (round === 0) continue;
      wall.push(micros);
      cpu.push(user + system);
    }
  }
  const cells = ({ name, wall, cpu }) => [name, duration(median(wall)), duration(median(cpu))];
  console.log(table(["To the first step", "Time", "CPU time"], rows.map(cells)));
});
