// `npm start`: runs the blog workflow with the `loopwright` command, then draws the path that it took.
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { execaNode } from "execa";
import { mockServer } from "loopwright/testing";
import { render } from "loopwright/viz";
import blog from "./flow.ts";
import { script } from "./script.ts";

const near = (path: string) => relative(".", fileURLToPath(new URL(path, import.meta.url)));
const command = near("../../dist/cli.js");

/** In a checkout, pnpm installs the optional packages, so the error's own advice does not apply. */
const whyNoPicture = ({ message }: Error) =>
  message.includes("optional packages") ? 'It needs the full install: "npm run bootstrap".' : message.split("\n")[0];

const ownModel = process.env.LOOPWRIGHT_MODEL?.trim();
const server = ownModel ? undefined : await mockServer(script(process.stderr.isTTY ? 45 : 0));
if (server) {
  console.log("This run uses a scripted model with fixed replies, served over local HTTP.");
  console.log("For a real one: LOOPWRIGHT_MODEL=openai/gpt-4o OPENAI_API_KEY=… npm start");
  console.log("            or: LOOPWRIGHT_MODEL=ollama/qwen3:8b npm start\n");
}

// Ctrl-C reaches the command too. Wait for it to say how to resume.
const wait = () => {};
process.on("SIGINT", wait);
const { stdout, exitCode } = await execaNode(command, ["run", near("flow.ts"), "--set", "topic=tide pools", "--json"], {
  env: { LOOPWRIGHT_MODEL: server?.modelName ?? ownModel },
  stderr: "inherit",
  reject: false,
});
process.off("SIGINT", wait);
await server?.close();

if (exitCode === 0) {
  const run = JSON.parse(stdout);
  // A model's text may hold control characters, which a terminal would obey.
  console.log(`\n${run.state.draft.replace(/[^\P{Cc}\n\t]/gu, "")}\n`);

  await render(blog, { run, to: "out/blog.mmd" });
  console.log("Diagram: out/blog.mmd");
  await render(blog, { run, to: "out/blog.svg" }).then(
    () => console.log("Picture: out/blog.svg"),
    (error) => console.log(`Picture: none. ${whyNoPicture(error)}`),
  );
  console.log(`Every step: node ${command} show ${run.id}`);
} else process.exitCode = exitCode ?? 1;
