import { alternativesAt, type Json, type JsonSchema, parseJson } from "@loopwright/base";
import { runQueue, type StoredRun } from "@loopwright/engine";
import type { Command } from "commander";
import { UsageError } from "../errors.ts";
import { type ClusterFlags, ID_HELP } from "../flags.ts";
import { parseBySchema, readText } from "../input/read.ts";
import { oneLine, safeJson } from "../output/escape.ts";
import { addClusterFlags, withCluster } from "../run/cluster.ts";
import { loadRun, type StoreFlags, storeOption, withStore } from "../store.ts";
import { EXIT, printResult, type Terminal } from "../terminal.ts";

type Flags = StoreFlags & ClusterFlags & { file?: string; key?: string; json?: true };

const OUTCOMES = {
  stored: "is stored.",
  duplicate: "was ignored, since the run has had one with this key.",
  late: "came after its deadline, so it does not count for that wait.",
};

export function addSignalCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("signal")
    .description("send a signal to a run, for its ctx.waitFor")
    .argument("<id>", ID_HELP)
    .argument("<name>", "the name that the run gave to waitFor")
    .argument("[body]", "JSON, or text (default: null)")
    .option("-f, --file <file|->", "read the body from a JSON file, or - for stdin")
    .option("--key <key>", "ignore this signal if the run has had one with this key")
    .option("--json", "print the id and the status as JSON")
    .addOption(storeOption());

  addClusterFlags(command, "wake the run at once through Temporal at this host:port").action(
    async (given: string, name: string, text: string | undefined, flags: Flags) => {
      await withStore(terminal, flags, "existing", async (store) => {
        const run = await loadRun(store, given);
        const body = await readBody(terminal, run, name, text, flags.file);
        const { status } = await withCluster(store, flags, (cluster) =>
          (cluster ?? runQueue(store)).signal(run.id, name, body, { key: flags.key }),
        );

        terminal.screen.print(oneLine(`Signal "${name}" for run ${run.id} ${OUTCOMES[status]}`));
        const awaited = new Set(run.waits?.filter(({ kind }) => kind === "signal").map((wait) => wait.name));
        if (status === "stored" && awaited.size > 0 && !awaited.has(name))
          terminal.screen.print(oneLine(`The run is waiting for another name: "${[...awaited].join('", "')}".`, 300));
        if (flags.json) await printResult(terminal, safeJson({ id: run.id, status }));
        if (status === "late") terminal.exitCode = EXIT.failed;
      });
    },
  );
}

async function readBody(terminal: Terminal, run: StoredRun, name: string, text?: string, file?: string): Promise<Json> {
  if (text !== undefined && file !== undefined) throw new UsageError("Give the body or --file, and not both.");
  if (file !== undefined) return parseJson(await readText(terminal, file), "The body");
  if (text === undefined) return null;
  const schema = run.waits?.find((wait) => wait.kind === "signal" && wait.name === name)?.schema ?? {};
  return parseBySchema(text, alternativesAt(schema as JsonSchema, []), "The body");
}
