import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execaNode } from "execa";

const manifest = createRequire(import.meta.url).resolve("loopwright/package.json");
const command = join(dirname(manifest), JSON.parse(readFileSync(manifest, "utf8")).bin.loopwright);

/** Runs `loopwright batch` on a workflow of this folder. Gives the rows that it printed and the effects that it had. */
export async function runBatch(name, storeUrl, failAt) {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-batch-"));
  const EFFECTS_FILE = join(folder, "effects");
  writeFileSync(EFFECTS_FILE, "");
  // The workflows' file has been edited since the fixtures were made.
  const args = ["batch", `${name}.mjs`, `${name}.jsonl`, "--concurrency", "1", "--keep"];
  const env = { EFFECTS_FILE, FAIL_AT: failAt, LOOPWRIGHT_STORE: storeUrl, LOOPWRIGHT_MODEL: undefined };
  const { stdout, stderr } = await execaNode(command, args, { cwd: import.meta.dirname, env, reject: false });
  const effects = readFileSync(EFFECTS_FILE, "utf8").split("\n").filter(Boolean);
  rmSync(folder, { recursive: true });
  if (stdout === "") throw new Error(stderr);
  return { rows: stdout.split("\n").map((line) => JSON.parse(line)), effects };
}
