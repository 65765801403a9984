// What the server sends and the page shows. These are types alone, so both sides may import them.
import type { Failure, Json, JsonObject } from "@loopwright/base";
import type { EventMap, Question, RunStatus, RunSummary, Usage, Wait } from "@loopwright/engine";
import type { NodeEvents } from "@loopwright/models";
import type { Arrow, Box } from "@loopwright/viz";

export type { Fact } from "@loopwright/agents";
export type { Forgotten } from "@loopwright/engine";

export type Path = readonly (string | number)[];

export interface Setup {
  /** The names of the workflows that have runs in the store. */
  workflows: string[];
  /** The workflow or agent that the page can start. */
  own?: {
    name: string;
    isAgent: boolean;
    description: string | undefined;
    schema: JsonObject | undefined;
    inputKeys: readonly string[] | undefined;
  };
  hasReport: boolean;
  hasMemories: boolean;
}

export interface RunList {
  runs: RunSummary[];
  more: boolean;
  /** How many a full page holds. */
  size: number;
  /** Of the runs that match the filter, leaving its status aside. */
  counts: Record<RunStatus, number>;
  /** The name of the workflow that the inspector can act on. */
  workflow: string | undefined;
}

/** What the list says of a run that its summary does not hold. */
export interface RunMarks {
  /** Why today's code could not resume it. */
  problem: string | undefined;
  questions: number;
  doubts: number;
}

export interface RunView extends RunSummary {
  /** Changes whenever the view would. An action sends it back, to say what the person saw. */
  tag: string;
  /** Sent back as `since`, it asks for only the rows that have changed. */
  cursor: string;
  /** `rows` holds only the rows that changed, and the rows around them. */
  partial: boolean;
  questions: readonly Question[];
  waits: readonly Wait[];
  forkedFrom: { id: string; after: number } | undefined;
  canAct: boolean;
  /** The run is a finished turn of a session that the page can continue. */
  canChat: boolean;
  nextTurn: string | undefined;
  /** An agent's run that ended with no answer. Store formats 1 and 2 hold such a run as done. */
  isOutOfSteps: boolean;
  /** Why today's code could not resume the run. */
  problem: string | undefined;
  /** The sum of its steps' times. */
  workedMs: number;
  /** How many of its model calls have no known price. */
  unpriced: number;
  picture: Picture;
  /** In reading order: each row is followed by the rows inside it. */
  rows: StepRow[];
}

/** One line of the timeline: the input, a step, or a branch or item inside a step. Counts include the rows inside. */
export interface StepRow {
  /** Stays the same as the run grows. */
  id: number;
  parent?: number | undefined;
  depth: number;
  name: string;
  status: RunStatus;
  /** For a step of the run itself: its number, from 1. The input is 0. */
  step?: number;
  /** It is an item of an `each`, and its name is its index. */
  isItem?: true;
  /** It was stopped because another item or branch failed. */
  cancelled?: boolean;
  /** It failed, and the run went on through `onError`. */
  handled?: boolean;
  /** The number of the agent's conversation that it is part of, or that it holds. */
  conversation?: number | undefined;
  ms?: number;
  next?: string;
  tokens?: number;
  costUsd?: number;
  unpriced?: number;
  cacheHits?: number;
  /** The names of the tools that it called. */
  tools?: string[];
  toolErrors?: number;
  /** Tool results of which the model was sent only a part. */
  cutResults?: number;
  /** How often an agent's request was shortened to fit the model's context. */
  contextCuts?: number;
  rejectedSignals?: number;
  /** Replies that were repaired or sent back. */
  heals?: number;
  retries?: number;
  failedParts?: number;
  /** Answers that were checked against a source or voted on, and the doubts about them that still stand. */
  grounded?: number;
  doubts?: number;
  /** The position, among those answers, of the first that has such a doubt. */
  firstDoubted?: number | undefined;
  /** Of its own latest answer: how sure it was, which model of a cascade gave it, and what `review` decided. */
  confidence?: number | undefined;
  answeredBy?: string;
  review?: EventMap["review"]["outcome"];
  /** A model's weights that it is waiting for. */
  download?: NodeEvents["model.download"] | undefined;
  progress?: { done: number; total: number };
}

export interface Page<T> {
  items: T[];
  total: number;
  size: number;
}

/** `stopped` marks a call that will never end, because the work around it has ended. */
export type Activity = { seq: number; path: readonly string[]; stopped?: true } & (
  | {
      kind: "model";
      request: NodeEvents["model.start"];
      reply?: NodeEvents["model.end"];
      heal?: NodeEvents["heal"];
      confidence?: number | undefined;
      /** An agent's reply as far as it has come, or as far as it came before it was stopped. */
      textSoFar?: string;
    }
  | {
      kind: "tool";
      call: NodeEvents["tool.start"];
      outcome?: NodeEvents["tool.end"];
      cut?: Cut;
      edited?: { from?: Json | undefined };
    }
  | { kind: "question"; question: Question; answer?: Json }
  | { kind: "failure"; title: string; error: Failure; input?: Json | undefined }
  | { kind: "wait"; name: string; outcome: string; body?: Json | undefined }
  | ({ kind: "grounded"; index: number; quoted: number } & Pick<GroundedAnswer, "doubts" | "confidence" | "settled">)
  | ({ kind: "review"; accuracy: number | undefined; cutoff: number | undefined; reasons: readonly string[] } & Pick<
      EventMap["review"],
      "outcome" | "answer" | "confidence"
    >)
  | ({ kind: "cascade" } & NodeEvents["cascade"])
  | ({ kind: "download" } & NodeEvents["model.download"])
  | { kind: "context"; cut: ContextCut; summary?: string | undefined }
  | { kind: "found"; found: Found }
  | { kind: "event"; type: string; fields: Json }
);

export type ContextCut = EventMap["context.cut"];

/** What an agent was shown or has quoted. A note is what any other capability looked up. */
export interface Found {
  kind: "passage" | "memory" | "citation" | "note";
  items: { from?: string; text: string }[];
}

/** Each is absent unless the step changed it. */
export interface AgentNotes {
  recalled?: Found[] | undefined;
  citations?: Found | undefined;
  summary?: string | undefined;
}

/** Who had the last word on an answer. */
export type Settled = { by: "next model" } | { by: "person"; answer: Json };

export type ModelCall = Extract<Activity, { kind: "model" }>;

export interface ActivityPage extends Page<Activity> {
  /** Why this very row failed, with its input if it is an item. */
  failure: { error: Failure; input?: Json | undefined } | undefined;
}

export interface Diff {
  /** The pieces are words of one running text, not whole lines. */
  inline: boolean;
  pieces: { text: string; mark?: "added" | "removed" }[];
}

export interface ChangeView extends Diff {
  op: "set" | "append" | "remove";
  path: Path;
  images: string[];
}

export interface GroundedAnswer {
  /** How many such answers the step has. */
  total: number;
  path: readonly string[];
  output: Json;
  /** Absent when the answer was only voted on. */
  source: string | undefined;
  spans: readonly { path: Path; start: number; end: number; page?: number | undefined }[];
  rejected: readonly { path: Path; value: Json }[];
  unsure: readonly Path[];
  doubts: readonly { path: Path; reason: string }[];
  confidence: number | undefined;
  settled?: Settled | undefined;
}

/** A part of a text that may be long: its start, or the part around the first match of a search. */
export interface Excerpt {
  text: string;
  from: number;
  /** The length of the whole. */
  length: number;
}

export interface Conversation {
  entries: MessageView[];
  /** How many entries the conversation has, or how many match the search. */
  total: number;
  /** How many of those come before `entries`. */
  earlier: number;
  /** How many messages a session's window has left out of this turn. */
  inEarlierTurns: number;
  /** It is sent in place of the entries before the one with the index `before`. */
  summary: { text: string; before: number } | undefined;
  /** In the entries before this index, a note is sent in place of each result that is longer than `over`. */
  resultsGone: { before: number; over: number };
}

/** A message, with the calls that it makes and their results. */
export interface MessageView extends Omit<AgentNotes, "summary"> {
  index: number;
  role: string;
  text: Excerpt;
  images: string[];
  calls: ToolCallView[];
  /** The step that wrote it. A message that the run began with has none. */
  row?: number | undefined;
  usage?: Usage | undefined;
  /** How the request for it was made smaller. */
  cuts: ContextCut[];
}

/** How a tool's result was cut short for the model. */
export interface Cut {
  sentLength: number;
  /** The part that was left out, as positions in the result's text, or in its JSON with no indentation. */
  unseen: { start: number; end: number };
}

export interface ToolCallView {
  tool: string;
  /** Those that it runs with. */
  args: Excerpt;
  /** What the model asked for, if that was something else. */
  proposed: Excerpt | undefined;
  /** The arguments were changed on approval, by a person or by the policy. */
  edited: boolean;
  passages: Found | undefined;
  result: Excerpt | undefined;
  failed: boolean;
  cut: Cut | undefined;
  approval: "waiting for approval" | "approved" | "denied" | undefined;
  images: string[];
  ms: number | undefined;
  row: number | undefined;
}

export type ComparedRun = Pick<RunView, "id" | "status" | "steps" | "usage" | "error" | "workedMs">;

export interface Comparison {
  left: ComparedRun;
  right: ComparedRun;
  /** The first place at which the runs went to different nodes. `after` is absent if they began differently. */
  parting: { after: StepRow | undefined; left: string; right: string } | undefined;
  /** Their steps side by side. A stretch of steps that do not differ is one line. */
  lines: Page<StepPair | { same: number; beforeFork?: true }>;
  /** How their latest states differ. */
  state: Page<ChangeView>;
}

export interface StepPair {
  left: StepRow | undefined;
  right: StepRow | undefined;
  differs: string[];
}

export interface StepComparison {
  /** The model calls that differ. Each part is absent if it is the same in both. */
  calls: Page<{ path: readonly string[]; parts: { name: string; diff: Diff }[] }>;
  state: Page<ChangeView>;
}

export interface Picture {
  width: number;
  height: number;
  /** A box comes before the boxes inside it. */
  boxes: (Omit<Box, "inside"> & Rectangle & { group: boolean; caption: string })[];
  arrows: (Arrow & { points: Point[]; middle: Point; lines: string[] })[];
  /** Without the workflow's code, only the routes that the run took are known. */
  complete: boolean;
}

export type Point = { x: number; y: number };
export type Rectangle = Point & { width: number; height: number };
