import { runQueue } from "@loopwright/engine";
import type { Command } from "commander";
import { type ClusterFlags, ID_HELP } from "../flags.ts";
import { oneLine } from "../output/escape.ts";
import { addClusterFlags, withCluster } from "../run/cluster.ts";
import { findRunId, type StoreFlags, storeOption, withStore } from "../store.ts";
import { EXIT, type Terminal } from "../terminal.ts";

export function addCancelCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("cancel")
    .description("abort a run that is queued, running or paused, so that no worker takes it")
    .argument("<id>", ID_HELP)
    .addOption(storeOption());

  addClusterFlags(command, "also end its workflow in Temporal at this host:port").action(
    (given: string, flags: StoreFlags & ClusterFlags) =>
      withStore(terminal, flags, "existing", async (store) => {
        const id = await findRunId(store, given);
        const isCancelled = await withCluster(store, flags, (cluster) => (cluster ?? runQueue(store)).cancel(id));
        terminal.screen.print(`Run ${oneLine(id)} ${isCancelled ? "is cancelled" : "had already ended"}.`);
        if (!isCancelled) terminal.exitCode = EXIT.failed;
      }),
  );
}
