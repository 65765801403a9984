import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { agent } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { onTestFinished } from "vitest";

/** A temporary folder with these files in it, removed when the test ends. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "loopwright-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

/** An agent whose model makes these calls at once, then says "done". */
export function calling(capabilities, calls, options = {}) {
  const model = ({ messages }) => scripted([messages.at(-1).role === "tool" ? "done" : calls])({ messages });
  return agent({ name: "agent", model, capabilities: [capabilities].flat(), ...options });
}

/** Makes one approved call through an agent, and gives its `{ result }` or `{ error }`. */
export async function use(capabilities, tool, args = {}, options = {}) {
  const { toolCalls } = await calling(capabilities, { tool, args }).run("Go", { approve: () => true, ...options });
  return toolCalls[0];
}

/** A process that has ended but has not been reaped counts as gone. */
export function isRunning(pid) {
  if (!(Number(pid) > 1)) throw new Error(`${pid} is not a process id.`);
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", String(pid).trim()], { encoding: "utf8" }).startsWith("Z");
  } catch (error) {
    if (error.status === 1) return false;
    throw error;
  }
}
