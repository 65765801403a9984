// One call of generate, structured or text, with its options checked and its functions of the state resolved.
import type { Awaitable } from "@loopwright/engine";
import type { CacheGroup, Message, ModelChoice, Settings } from "@loopwright/models";
import type { Contract } from "./contract.ts";
import type { ExampleSet } from "./prompt/examples.ts";
import type { Source } from "./source/source.ts";

/** What a `check` returns: one complaint or several, or nothing when the output is good. */
// biome-ignore lint/suspicious/noConfusingVoidType: a check with no return statement must type-check
export type Complaint = string | readonly string[] | null | undefined | void;

export interface Task<T> {
  model: ModelChoice | undefined;
  /** The caller's system text and prompt, with none of our wording. */
  conversation: readonly Message[];
  /** Absent when the output is plain text. */
  contract: Contract<T> | undefined;
  check: ((output: T) => Awaitable<Complaint>) | undefined;
  source: Source | undefined;
  examples: ExampleSet | undefined;
  /** The key of the state that gets the output, for the `heal` event. */
  into?: string | undefined;
  /** Whether a source that is too long for the model will be read in pieces. */
  cutsToFit?: boolean | undefined;
  votes: number;
  /** Which of the `votes` this is, from 0. */
  voter: number;
  /** "piece" reads one piece of a long source, and "choice" settles a value on which pieces disagree. */
  purpose: "answer" | "vote" | "piece" | "choice";
  /** Identifies a call whose conversation is in our own words. */
  identity?: object | undefined;
  maxAttempts: number;
  settings: Settings | undefined;
  signal: AbortSignal | undefined;
  cacheGroup: CacheGroup;
}

/** The part of the source that the model is shown. */
export function shownSource({ source }: Pick<Task<unknown>, "source">): string | undefined {
  return source?.text.slice(source.start, source.end);
}

/**
 * What identifies the task's scope and its calls in a store or a recording. It holds only what the caller gave, so our
 * prompts can change. Every attempt has the same identity, and the engine numbers them.
 */
export function identityOf<T>(task: Task<T>): object {
  const { conversation, contract, settings, examples, voter } = task;
  return (
    task.identity ?? {
      messages: conversation,
      schema: contract?.json,
      settings,
      source: shownSource(task),
      examples: examples?.digest,
      voter: voter > 0 ? voter : undefined,
    }
  );
}
