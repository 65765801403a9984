import type { Command } from "commander";
import { UsageError } from "../errors.ts";
import { oneLine, safeJson } from "../output/escape.ts";
import { plural } from "../output/format.ts";
import { hasPassword } from "../store.ts";
import { printResult, type Terminal } from "../terminal.ts";

interface Flags {
  index?: string;
  name?: string;
  embeddingModel?: string | false;
  rebuild?: true;
  search?: string;
  json?: true;
}

/** Progress is a line at most this often. */
const PROGRESS_MS = 2000;

export function addIndexCommand(program: Command, terminal: Terminal): void {
  const { screen } = terminal;
  program
    .command("index")
    .description("index a folder of documents ahead of time, as knowledge() does, and try a search")
    .argument("<folder>")
    .option("--index <file|url>", "a SQLite file or postgres:// URL (default: .loopwright/knowledge.db)")
    .option("--name <name>", "the name that knowledge() is given, if any")
    .option("--embedding-model <name>", "default: $LOOPWRIGHT_EMBEDDING_MODEL, else a local one for English")
    .option("--no-embedding-model", "by words alone")
    .option("--rebuild", "make the index again if another embedding model made it")
    .option("--search <query>", "then print the passages that fit this best")
    .option("--json", "print each passage, or else the counts, as one line of JSON")
    .action(async (folder: string, { search, json, rebuild, ...options }: Flags) => {
      if (options.index !== undefined && hasPassword(options.index))
        throw new UsageError("--index holds a password, which other users of this machine could read. Use PGPASSWORD.");
      const documents = (await import("@loopwright/agents")).knowledge(folder, options);
      let shownAt = -Infinity;
      function onProgress({ done, total }: { done: number; total: number }): void {
        if (done === total || performance.now() - shownAt < PROGRESS_MS) return;
        shownAt = performance.now();
        screen.print(`Indexed ${done} of ${plural(total, "document")}…`);
      }
      try {
        // The command does not know which model the user's program names, and must not empty that program's index.
        const result = await documents.update({ onProgress, rebuild: rebuild ?? false });
        for (const sentence of result.unread) screen.print(`Left out: ${oneLine(sentence)}`);
        screen.print(`${plural(result.documents, "document")}: ${result.indexed} indexed, ${result.removed} removed.`);
        if (search === undefined && json) await printResult(terminal, safeJson(result));
        for (const hit of search === undefined ? [] : await documents.search(search)) {
          const place = oneLine(hit.page === undefined ? hit.id : `${hit.id}, page ${hit.page}`);
          await printResult(terminal, json ? safeJson(hit) : `${place}\n  ${oneLine(hit.text, 300)}`);
        }
      } finally {
        await documents.close();
      }
    });
}
