import type { Run } from "./run.ts";

/** A step that began under store format 1 keeps that format's keys to its end, in all that is nested in it too. */
export function keyFormatOf(run: Run): 1 | 2 {
  if (run.parent) return keyFormatOf(run.parent);
  return run.position.trace.length < run.root.format1Steps ? 1 : 2;
}
