// What the server sends and the page shows. These are types alone, so both sides may import them.
import type { Failure, Json, Question, RunStatus, RunSummary } from "loopwright";
import type { NodeEvents } from "loopwright/nodes";
import type { Arrow, Box } from "../../viz/src/model.ts";

export interface RunList {
  runs: RunSummary[];
  more: boolean;
  /** How many a full page holds. */
  size: number;
  /** Counting stops at 100. */
  counts: Record<RunStatus, number>;
  /** The name of the workflow that the inspector can act on. */
  workflow: string | undefined;
}

export interface RunView extends RunSummary {
  /** Changes whenever the view would. */
  tag: string;
  error: Failure | undefined;
  questions: readonly Question[];
  forkedFrom: { id: string; after: number } | undefined;
  canAct: boolean;
  /** Why today's code could not resume the run. */
  problem: string | undefined;
  picture: Picture;
  /** In reading order: each row is followed by the rows inside it. */
  rows: Row[];
}

/** One line of the timeline: the input, a step, or a branch or item inside a step. */
export interface Row {
  /** Stays the same as the run grows. */
  id: number;
  depth: number;
  name: string;
  status: RunStatus;
  /** For a step of the run itself: its number, from 1. The input is 0. */
  step?: number;
  ms?: number;
  next?: string;
  tokens?: number;
  /** The names of the tools that it called. */
  tools?: string[];
  /** Replies that were mended or sent back. */
  heals?: number;
  retries?: number;
  progress?: { done: number; total: number };
}

export interface Page<T> {
  items: T[];
  total: number;
  size: number;
}

/** `stopped` marks a call that will never end, since the work around it has. */
export type Activity = { seq: number; path: readonly string[]; stopped?: true } & (
  | {
      kind: "model";
      request: NodeEvents["model.start"];
      reply?: NodeEvents["model.end"];
      heal?: NodeEvents["heal"];
    }
  | { kind: "tool"; call: NodeEvents["tool.start"]; outcome?: NodeEvents["tool.end"] }
  | { kind: "question"; question: Question; answer?: Json }
  | { kind: "failure"; title: string; error: Failure }
  | { kind: "event"; type: string; fields: Json }
);

export interface ChangeView {
  op: "set" | "append" | "remove";
  path: readonly (string | number)[];
  /** The pieces are words of one running text, not whole lines. */
  inline: boolean;
  pieces: { text: string; mark?: "added" | "removed" }[];
}

export interface Picture {
  width: number;
  height: number;
  /** A box comes before the boxes inside it. */
  boxes: (Omit<Box, "inside"> & Frame & { group: boolean; caption: string })[];
  arrows: (Arrow & { points: Point[]; middle: Point; lines: string[] })[];
  /** Without the workflow's code, only the routes that the run took are known. */
  complete: boolean;
}

export type Point = { x: number; y: number };
export type Frame = Point & { width: number; height: number };
