// Looks again at a review that is still open, with what has been learnt since it was asked.
import { field, type Json } from "@loopwright/base";
import { definitionOf, type Question, type Store, type StoredRun } from "@loopwright/engine";
import { answerId, readChecked } from "./checked.ts";
import { readNotes } from "./notes.ts";
import { closedReviews } from "./question.ts";
import { type Candidate, rankOf } from "./review.ts";
import type { Setting } from "./setting.ts";
import { cutoffFor } from "./standing.ts";
import type { Decision, Setup } from "./types.ts";

/** A classifier's node has this as `answerAgain`, since its answers cost next to nothing and improve as it learns. */
export type AnswerAgain = (
  text: string,
  setting: Setting,
) => Promise<{ candidate: Candidate; setup: Setup } | undefined>;

/** What was decided on the answer that a question asks about. Undefined for a question that is no review. */
export function decisionOf(run: Pick<StoredRun, "events">, question: Pick<Question, "data">): Decision | undefined {
  const id = field(question.data, "review");
  const found = run.events.findLast((event) => event.type === "review" && field(event, "id") === id);
  return found as Decision | undefined;
}

/**
 * If an open review could pass today, this gives the answer to resume its run with, and notes that no person gave it.
 * A spot check stays open, and so does an answer that is drawn as one now.
 */
export async function closeIfSure(
  flow: Parameters<typeof definitionOf>[0],
  store: Store,
  run: Pick<StoredRun, "events" | "user">,
  question: Pick<Question, "data">,
): Promise<{ answer: Json } | undefined> {
  const decision = decisionOf(run, question);
  if (decision?.outcome !== "unsure" || decision.setup.accuracy === undefined) return undefined;
  if (decision.draw < decision.spotChecks) return undefined;
  const { place, text } = decision;
  const [checked, notes] = await Promise.all([readChecked(store, place), readNotes(store, place)]);

  const definition = definitionOf(flow);
  const node = definition.name === place.workflow ? definition.nodes.get(place.node)?.work : undefined;
  const again = Reflect.get(node ?? {}, "answerAgain") as AnswerAgain | undefined;
  const fresh = await again?.(text, { store, place, user: run.user, isTrial: false, mayLearn: false });
  const setup = fresh?.setup ?? notes.setup ?? decision.setup;
  const answer = fresh ? fresh.candidate.answer : decision.answer;
  const trials = fresh
    ? [{ version: setup.versions[0] as string, confidence: rankOf(fresh.candidate) }]
    : decision.trials.filter((trial) => trial.answer === answerId(answer));
  const passes = trials.some(
    ({ version, confidence }) => confidence >= (cutoffFor(version, setup, checked, notes)?.confidence ?? Infinity),
  );
  if (!(passes || fresh?.candidate.isChecked) || answer === undefined) return undefined;
  await closedReviews(store).put(decision.id, answerId(answer));
  return { answer };
}
