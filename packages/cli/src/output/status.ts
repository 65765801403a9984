// The colour in which each status of a run is shown.
import type { RunStatus } from "@loopwright/engine";
import type { Colors } from "./screen.ts";

export const STATUS_COLORS = {
  queued: "cyan",
  running: "cyan",
  paused: "yellow",
  done: "green",
  failed: "red",
  aborted: "red",
  crashed: "red",
} as const satisfies Record<RunStatus, keyof Colors>;
