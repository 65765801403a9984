// What the reviewer's desk and its server send each other. An item is one open question, with what it takes to answer it.
import type { Issue, Json, Path } from "@loopwright/base";
import type { Question } from "@loopwright/engine";

export interface Range {
  start: number;
  end: number;
}

/** A value of the suggested answer, and where it stands in the source. */
export interface Quote extends Range {
  path: Path;
  value: Json;
}

/** It holds no confidence, and nothing else that tells a spot check from an unsure answer. */
export interface Item extends Pick<Question, "prompt" | "schema" | "suggestion" | "until"> {
  key: string;
  /** What is typed is kept under this. It stays the same when a review is asked again. */
  draftKey: string;
  run: string;
  /** What the answer is called, where it has no fields of its own. */
  label: string;
  /** Why a person is asked. The path is that of a value in the answer, and is empty for the whole. */
  reasons: { path: Path; text: string }[];
  likeliest: readonly string[];
  source: string | undefined;
  /** The name of the file that the source was read from, if it has pages to show. */
  file: string | undefined;
  quotes: Quote[];
  /** Those that the model was shown, as `data:` URLs. */
  pictures: string[];
  /** What the question came with, and the run's input. Neither repeats the source. */
  data: Json | undefined;
  input: Json | undefined;
}

/** A stretch of the source, and its box in fractions of the page. */
export type Word = [start: number, end: number, left: number, top: number, right: number, bottom: number];

export interface SourcePage extends Range {
  number: number;
  words: Word[];
}

export interface DealRequest {
  reviewer: string;
  /** The keys of the items that the reviewer has, and of those whose answers are yet to be sent. */
  hand: string[];
  answered: string[];
  skipped: string[];
  /** How many more to deal. */
  wanted: number;
  /** The page is being closed or reloaded. */
  isLeaving?: boolean;
}

export interface Deal {
  items: Item[];
  /** The items of the hand that are no longer the reviewer's, and those of the skipped that are no longer open. */
  lost: Record<string, "closed" | "held">;
  /** The open questions, apart from those in `answered`. Undefined until they have been counted. */
  left: number | undefined;
}

export type Outcome =
  | { status: "taken" }
  /** The question is still open. */
  | { status: "refused"; message: string; issues?: readonly Issue[] | undefined }
  /** Another person was first. A review's answer can still be replaced. */
  | { status: "conflict"; theirs: Json; canReplace: boolean }
  /** Nothing more can be done about it at the desk. */
  | { status: "closed"; message: string };

export interface NodeStanding {
  node: string;
  share: number;
  /** About how many more checks it takes until answers pass. */
  needed: number | undefined;
  spotChecks: { checked: number; right: number };
}

export interface Overview {
  workflow: string;
  /** Of the nodes that promise an accuracy. */
  standings: NodeStanding[];
  /** How many runs took an answer from this desk, and then failed. */
  failed: number;
}
