// The words of this folder. A node's answer is decided on: it passes, or a person is asked. The person's reply is kept
// as a checked answer, and what the node had said before it knew is that answer's trial.
import type { Json } from "@loopwright/base";

/** Which answers go to a person. */
export type Review = "all" | "doubts" | { accuracy: number; spotChecks?: number | undefined };

/** Whose checked answers they are. A branch of a `parallel` is "node/branch". */
export type Place = { workflow: string; node: string };

/** What one model answered before the right answer was known. */
export type Trial = {
  /** Stands for the prompt, schema and model. A trial is evidence only for its own version. */
  version: string;
  /** The fingerprint of the answer. */
  answer: string;
  /** -1 if the answer could not have passed. */
  confidence: number;
  isSpotCheck?: true;
  at: number;
};

export type Setup = {
  accuracy?: number | undefined;
  /** One for each model that the node may ask, in turn. */
  versions: readonly string[];
  /** Names a classifier's examples, whose cross-validation is evidence for the first version. */
  examples?: string | undefined;
};

/** What was decided about one answer. It is recorded, and is also the `review` event. */
export type Decision = {
  id: string;
  place: Place;
  /** What was answered about: the source, or else the prompt. */
  text: string;
  /** Stands for the pictures and files that came with the text. */
  media?: string | undefined;
  /** Stands for the rest of what a model was asked, since one text may be asked different things. */
  asked?: string | undefined;
  /** Absent when the model gave no usable answer. */
  answer?: Json | undefined;
  confidence?: number | undefined;
  /** The least confidence that passed at the time. Absent if the evidence let nothing pass, or there is no `accuracy`. */
  cutoff?: number | undefined;
  /** What was doubtful about the answer. */
  reasons?: readonly string[] | undefined;
  outcome: "passed" | "unsure" | "spot_check";
  /** The share of sure answers that were to be spot checks, and the number from 0 to 1 that this one drew. */
  spotChecks: number;
  draw: number;
  trials: readonly Trial[];
  setup: Setup;
};

/** The `data` of a question named "review". Nothing in it tells a spot check from an unsure answer. */
export type ReviewData = {
  /** The id of the decision. */
  review: string;
  text: string;
  reasons: readonly string[];
  /** A classifier's likeliest labels, best first. */
  likeliest?: readonly string[] | undefined;
};

declare module "@loopwright/engine" {
  interface EventMap {
    review: Decision;
  }
}
