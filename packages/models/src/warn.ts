import { redact } from "@loopwright/base";

const shown = new Set<string>();
const MAX_WARNINGS = 100;

/** Prints a warning, unless this process has printed the same one before. */
export function warnOnce(message: string): void {
  if (shown.has(message) || shown.size >= MAX_WARNINGS) return;
  shown.add(message);
  console.warn(`Loopwright: ${redact(message)}`);
}
