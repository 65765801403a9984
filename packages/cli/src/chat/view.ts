// A turn's events on the terminal. The model's words go to stdout as they come, and all else to stderr.
import type { RunEvent, Usage } from "@loopwright/engine";
import { showDownloads } from "../output/downloads.ts";
import { escapeControls, oneLine } from "../output/escape.ts";
import { duration, formatNumber, formatUsage, joinFacts, plural } from "../output/format.ts";
import type { Terminal } from "../terminal.ts";

const SHOWN = 200;

export async function showTurn({ stdout, stderr, screen }: Terminal) {
  const downloads = showDownloads(screen);
  const stopDrawing = await screen.animate(downloads.lines);
  const { cyan, dim, green, red, yellow } = screen.colors;
  /** The stream that has a line under way. */
  let open: typeof stdout | undefined;
  let streamed = false;
  let isReply = true;

  function endLine(): void {
    open?.write("\n");
    open = undefined;
  }

  function write(stream: typeof stdout, text: string, paint = (plain: string) => plain): void {
    screen.erase();
    if (open !== stream) endLine();
    stream.write(paint(escapeControls(text)));
    open = text.endsWith("\n") ? undefined : stream;
  }

  function note(line: string): void {
    endLine();
    screen.print(line);
  }

  function onEvent(event: RunEvent): void {
    downloads.onEvent(event);
    if (event.type === "model.start") {
      streamed = false;
      isReply = event.purpose === "reply";
    } else if (event.type === "model.delta" && isReply) {
      if (event.reset) note(`${yellow("↻")} The reply broke off. Starting it again.`);
      if (event.reasoning && screen.isLive) write(stderr, event.reasoning, dim);
      if (event.text) write(stdout, event.text);
      streamed = Boolean(event.text) || (streamed && !event.reset);
    } else if (event.type === "model.end" && isReply) {
      if (!streamed && event.message?.content) write(stdout, event.message.content);
      endLine();
    } else if (event.type === "tool.start") {
      note(`${cyan("→")} ${oneLine(event.tool, 80)} ${dim(oneLine(JSON.stringify(event.args), SHOWN))}`);
    } else if (event.type === "tool.end") {
      const { tool, error, result, ms } = event;
      const outcome = oneLine(error ?? (typeof result === "string" ? result : JSON.stringify(result ?? "")), SHOWN);
      const mark = error === undefined ? green("✓") : red("✗");
      note(`${mark} ${oneLine(tool, 80)} ${dim(joinFacts(outcome, duration(ms)))}`);
    }
  }

  return { onEvent, endLine, stopDrawing };
}

export function describeUsage({
  requests = 0,
  inputTokens,
  outputTokens,
  cachedTokens,
  totalTokens: _,
  ...rest
}: Usage): string {
  return joinFacts(
    plural(requests, "request"),
    inputTokens !== undefined &&
      `${plural(inputTokens, "token")} in${cachedTokens ? ` (${formatNumber(cachedTokens)} cached)` : ""}`,
    outputTokens !== undefined && `${formatNumber(outputTokens)} out`,
    formatUsage(rest),
  );
}
