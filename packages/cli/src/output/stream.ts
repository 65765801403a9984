// For --stream: prints what models write, a line at a time, so that it stays on the screen.
import type { RunEvent } from "@loopwright/engine";
import { wrap } from "./columns.ts";
import { escapeControls, oneLine } from "./escape.ts";
import { formatPath } from "./format.ts";
import type { Screen } from "./screen.ts";

/** `unfinishedLine` gives the last line of a call's reply, which is not yet printed. */
export function showStream(screen: Screen) {
  const { dim } = screen.colors;
  const unfinished = new Map<string, string>();
  const namedModels = new Set<string>();
  /** The calls whose replies an agent has yet to check. One that passes comes whole, as the delta "checked". */
  const drafts = new Set<string>();

  /** Each line starts with its node, so that a model's words cannot pass for the command's. */
  function add(event: RunEvent & { id: string }, text: string, isEnd = false): void {
    const margin = `  ${oneLine(formatPath(event.path), 30)} │ `;
    const columns = Math.max(20, screen.columns - margin.length - 1);
    const lines = wrap((unfinished.get(event.id) ?? "") + escapeControls(text), columns);
    if (isEnd) unfinished.delete(event.id);
    else unfinished.set(event.id, lines.pop() ?? "");
    for (const line of lines) if (line.trim() !== "") screen.print(dim(margin) + line.replace(/^ (?! )/, "").trimEnd());
  }

  function onEvent(event: RunEvent): void {
    if (event.type === "model.start" && event.purpose === "draft") drafts.add(event.id);
    if (event.type === "model.start" && !namedModels.has(event.model)) {
      namedModels.add(event.model);
      screen.print(`${dim("·")} Model: ${oneLine(event.model)}`);
    } else if (event.type === "model.delta") {
      if (event.reset) add(event, "\n(The reply broke off, and starts again.)\n");
      if (event.text) add(event, event.text, event.id === "checked");
    } else if (event.type === "model.end" && !drafts.delete(event.id)) {
      // Not every model streams its reply.
      add(event, unfinished.has(event.id) ? "" : (event.message?.content ?? ""), true);
    }
  }

  return { onEvent, unfinishedLine: (id: string) => unfinished.get(id) };
}
