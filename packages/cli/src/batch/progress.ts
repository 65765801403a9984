// The progress line of a batch or an evaluation, and the warnings that come with it.
import type { Progress } from "@loopwright/batch";
import { keepStart } from "../output/columns.ts";
import { showDownloads } from "../output/downloads.ts";
import { oneLine } from "../output/escape.ts";
import { duration, formatNumber, formatUsage, joinFacts, plural } from "../output/format.ts";
import type { Terminal } from "../terminal.ts";

const endedIn = ({ done, failed, paused, skipped }: Progress) => done + failed + paused + skipped;

/** `noun` is what one input is called, such as "row". */
export async function showProgress({ screen }: Terminal, noun: string, isQuiet: boolean) {
  const { cyan, dim, yellow } = screen.colors;
  const startedAt = Date.now();
  const downloads = showDownloads(screen);
  let latest: Progress | undefined;

  function counts({ total = 0, done, earlier, failed, paused, skipped }: Progress): string {
    return joinFacts(
      `${formatNumber(done)} of ${plural(total, noun)} done${earlier > 0 ? ` (${formatNumber(earlier)} earlier)` : ""}`,
      failed > 0 && `${formatNumber(failed)} failed`,
      paused > 0 && `${formatNumber(paused)} paused`,
      skipped > 0 && `${formatNumber(skipped)} skipped`,
    );
  }

  /** Rows that were done earlier take no time, so they do not count toward the rate. */
  function pace(progress: Progress): string {
    const perMs = (endedIn(progress) - progress.earlier) / (Date.now() - startedAt);
    if (!(perMs > 0)) return "";
    const rate =
      perMs >= 0.001 ? `${(perMs * 1000).toFixed(1)} ${noun}s/s` : `${(perMs * 60_000).toFixed(1)} ${noun}s/min`;
    return joinFacts(rate, `${duration(((progress.total ?? 0) - endedIn(progress)) / perMs)} left`);
  }

  function draw(spinner: string): string[] {
    if (!latest) return [];
    const width = Math.min(24, Math.floor(screen.columns / 4));
    const filled = Math.min(width, Math.floor((width * endedIn(latest)) / (latest.total || 1)));
    const bar = `${cyan(`${spinner} ${"█".repeat(filled)}`)}${dim("░".repeat(width - filled))}`;
    const lines = [counts(latest), joinFacts(pace(latest), formatUsage(latest.usage))];
    const [first, second] = lines.map((line) => keepStart(line, screen.columns - width - 4));
    return [`${bar} ${first}`, `${" ".repeat(width + 3)}${dim(second)}`, ...downloads.lines()];
  }

  return {
    stop: isQuiet ? () => {} : await screen.animate(draw),

    onEvent: isQuiet ? undefined : downloads.onEvent,

    get latest() {
      return latest;
    },

    onProgress(progress: Progress): void {
      if (!latest) for (const warning of progress.warnings) screen.print(`${yellow("warning:")} ${oneLine(warning)}`);
      const newlyHeld = isQuiet ? [] : progress.held.filter((line) => !latest?.held.includes(line));
      for (const line of newlyHeld)
        screen.print(
          dim(`${noun} ${line} is held by another runner. Waiting for it to finish, or for its lease to end.`),
        );
      latest = progress;
    },

    summary: (progress: Progress) =>
      joinFacts(counts(progress), duration(Date.now() - startedAt), formatUsage(progress.usage)),
  };
}
