import type { Command } from "commander";
import { UsageError } from "../errors.ts";
import { oneLine, safeJson } from "../output/escape.ts";
import { plural } from "../output/format.ts";
import { pruneCommand } from "../output/next-command.ts";
import { type StoreFlags, storeOption, withStore } from "../store.ts";
import { EXIT, printResult, type Terminal } from "../terminal.ts";

interface Flags extends StoreFlags {
  user?: string;
  forget?: string;
  forgetAll?: true;
  json?: true;
}

export function addMemoriesCommand(program: Command, terminal: Terminal): void {
  const { screen } = terminal;
  program
    .command("memories")
    .description("list or delete the facts that agents have saved about users")
    .option("--user <id>", "only this user's")
    .option("--forget <id>", "delete this fact of the user's")
    .option("--forget-all", "delete all of the user's facts")
    .option("--json", "print each fact, or what was deleted, as one line of JSON")
    .addOption(storeOption())
    .action((flags: Flags) =>
      withStore(terminal, flags, "existing", async (store) => {
        const { user, forget: id, forgetAll, json } = flags;
        const saved = (await import("@loopwright/agents")).memories(store);
        if (id === undefined && !forgetAll) {
          const facts = await saved.list(user === undefined ? undefined : { user });
          for (const fact of facts) {
            const line = json ? safeJson(fact) : oneLine(`${fact.id}  ${fact.user}  ${fact.text}`);
            if (!(await printResult(terminal, line))) return;
          }
          if (facts.length === 0) screen.print("There are no memories.");
          return;
        }

        if (user === undefined) throw new UsageError("Say whose memories to delete, with --user.");
        if (id !== undefined && forgetAll) throw new UsageError("Give --forget or --forget-all, not both.");
        const { count, runs } = await saved.forget(id === undefined ? { user } : { user, id });
        const command = runs.length > 0 ? pruneCommand(terminal, runs, flags) : undefined;
        if (json) await printResult(terminal, safeJson({ count, runs, command }));
        screen.print(`Deleted ${plural(count, "fact")}.`);
        if (command)
          screen.print(`The text is still in ${plural(runs.length, "stored run")}. To delete it there:\n  ${command}`);
        if (id !== undefined && count === 0) terminal.exitCode = EXIT.failed;
      }),
    );
}
