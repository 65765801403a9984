// `npm start`: runs the blog example with the `loopwright` command, then draws the path that it took.
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { execaNode } from "execa";
import { render } from "loopwright/viz";
import blog from "../examples/blog/flow.ts";

const near = (path: string) => relative(".", fileURLToPath(new URL(path, import.meta.url)));
const command = near("../dist/cli.js");
const args = ["run", near("../examples/blog/flow.ts"), "--stream", "--set", "topic=tide pools", "--json"];

/** In a checkout, pnpm installs the optional packages, so the error's own advice does not apply. */
const whyNoPicture = ({ message }: Error) =>
  message.includes("optional packages") ? 'It needs the full install: "npm run bootstrap".' : message.split("\n")[0];

// Ctrl-C reaches the command too. Wait for it to say how to resume.
const wait = () => {};
process.on("SIGINT", wait);
const { stdout, exitCode } = await execaNode(command, [...args, ...process.argv.slice(2)], {
  stderr: "inherit",
  reject: false,
});
process.off("SIGINT", wait);

if (exitCode === 0) {
  const run = JSON.parse(stdout);
  const { draft, review } = run.state;
  const verdict = review.approved ? "It passed its review." : "It still falls short of its review.";
  // A model's text may hold characters that a terminal would obey.
  console.log(`\n${draft}\n\n${verdict}\n`.replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, ""));

  await render(blog, { run, to: "out/blog.mmd" });
  console.log("Diagram: out/blog.mmd");
  await render(blog, { run, to: "out/blog.svg" }).then(
    () => console.log("Picture: out/blog.svg"),
    (error) => console.log(`Picture: none. ${whyNoPicture(error)}`),
  );
  console.log(`Every step: node ${command} show ${run.id}`);
  console.log("Another model: LOOPWRIGHT_MODEL=openai/gpt-4o OPENAI_API_KEY=… npm start");
} else process.exitCode = exitCode ?? 1;
