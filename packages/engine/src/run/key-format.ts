import type { Run } from "./run.ts";

/** The store format under which the current step began. It keeps that format's keys to its end, in nested runs too. */
export function keyFormatOf({ parent, position, root }: Run): 1 | 2 | 3 {
  if (parent) return keyFormatOf(parent);
  if (position.trace.length < root.format1Steps) return 1;
  return position.trace.length < root.format2Steps ? 2 : 3;
}
