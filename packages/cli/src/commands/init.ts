import { quoteForShell } from "@loopwright/base";
import { createProject, type TemplateName, templates } from "@loopwright/init";
import { type Command, Option } from "commander";
import { UsageError } from "../errors.ts";
import { interrupted, interruptible } from "../interrupt.ts";
import { oneLine } from "../output/escape.ts";
import type { Terminal } from "../terminal.ts";

interface Flags {
  template?: TemplateName;
  install: boolean;
}

const CHOICES = Object.entries(templates).map(([value, { description }]) => ({
  value: value as TemplateName,
  hint: description,
}));

export function addInitCommand(program: Command, terminal: Terminal): void {
  program
    .command("init")
    .description("make a new project that runs, with a workflow and a test")
    .argument("[name]", "the project's folder")
    .addOption(
      new Option("-t, --template <name>", "what to start from, blog by default").choices(Object.keys(templates)),
    )
    .option("--no-install", "write the files, and leave `npm install` to you")
    .addHelpText("after", `\nTemplates:\n${CHOICES.map(({ value, hint }) => `  ${value}: ${hint}`).join("\n")}`)
    .action(async (given: string | undefined, flags: Flags) => {
      const { screen } = terminal;
      const { name, template } = terminal.interactive ? await ask(terminal, given, flags) : { ...flags, name: given };
      if (!name) throw new UsageError("Name the project's folder, as in: loopwright init app");

      const { install } = flags;
      const stop = await screen.animate((spinner) => [`${screen.colors.cyan(spinner)} Making the project`]);
      const { files } = await interruptible(terminal, (signal) =>
        createProject(name, { template, install, signal }).catch((error) => {
          throw signal.aborted ? interrupted() : error;
        }),
      ).finally(stop);

      const next = [`cd ${quoteForShell(name)}`, ...(install ? [] : ["npm install"]), "npm start", "npm test"];
      screen.print(`${screen.colors.green("Made")} ${oneLine(`${name}: ${files.join(", ")}`)}`);
      screen.print(`It ${templates[template ?? "blog"].description}.`);
      screen.print(`Next:\n  ${next.join("\n  ")}`);
    });
}

/** Asks for whatever the command line left out. */
async function ask({ stdin, stderr }: Terminal, given: string | undefined, flags: Flags) {
  const { select, text } = await import("@clack/prompts");
  const io = { input: stdin, output: stderr };
  const name = given ?? (await text({ ...io, message: "Which folder?", placeholder: "app", defaultValue: "app" }));
  if (typeof name === "symbol") throw interrupted();
  const template = flags.template ?? (await select({ ...io, message: "Start from which template?", options: CHOICES }));
  if (typeof template === "symbol") throw interrupted();
  return { name, template };
}
