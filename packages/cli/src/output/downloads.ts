// Shows a local model's download: a bar at a terminal, and elsewhere a line for each quarter. Indexing has such lines too.
import type { RunEvent } from "@loopwright/engine";
import { oneLine } from "./escape.ts";
import { formatNumber } from "./format.ts";
import type { Screen } from "./screen.ts";

type Download = { done: number; total: number };

const BAR_WIDTH = 20;

const megabytes = (bytes: number) => formatNumber(Math.round(bytes / 1e6));

/** `lines` gives a bar for each download under way, for `screen.animate`. */
export function showDownloads(screen: Screen) {
  const { cyan, dim, green } = screen.colors;
  // By model, since calls at the same time share one download and each of them reports it.
  const downloads = new Map<string, Download>();
  /** By name, the last quarter of the documents that was shown. */
  const indexed = new Map<string, number>();

  function onEvent(event: RunEvent): void {
    // Otherwise a download that failed would keep its bar.
    if (event.type === "model.end" && isUnderWay(downloads.get(event.model))) downloads.delete(event.model);
    if (event.type === "index.progress") showIndexing(event);
    if (event.type !== "model.download") return;
    const { model, done, total } = event;
    const before = downloads.get(model);
    if (before && done <= before.done) return;
    downloads.set(model, { done, total });

    const quarterOf = (bytes: number) => Math.floor((4 * bytes) / total);
    if (!before) screen.print(`${cyan("↓")} Downloading ${oneLine(model)}, ${megabytes(total)} MB. This happens once.`);
    if (done >= total) screen.print(`${green("✓")} Downloaded ${oneLine(model)}`);
    else if (!screen.isLive && before && quarterOf(done) > quarterOf(before.done))
      screen.print(dim(`  ${megabytes(done)} of ${megabytes(total)} MB`));
  }

  function showIndexing({ name, done, total }: Download & { name: string }): void {
    const quarter = Math.floor((4 * done) / total);
    if (indexed.get(name) !== quarter) screen.print(dim(`  Indexed ${done} of ${total} in ${oneLine(name)}`));
    indexed.set(name, quarter);
  }

  function bar({ done, total }: Download): string {
    const filled = "█".repeat(Math.floor((BAR_WIDTH * done) / total));
    return `  ${cyan(filled.padEnd(BAR_WIDTH, "░"))} ${megabytes(done)} of ${megabytes(total)} MB`;
  }

  return { onEvent, lines: () => [...downloads.values()].filter(isUnderWay).map(bar) };
}

const isUnderWay = (download: Download | undefined) => download !== undefined && download.done < download.total;
