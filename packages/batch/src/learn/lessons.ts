// What there is to learn from: cases that a person labelled, and checked answers that a changed node has not tried yet.
import { fingerprint, invalid, isEqual, type Json, type JsonObject, type Keys, quote, valueAt } from "@loopwright/base";
import { definitionOf, parallel, type Store, workflow } from "@loopwright/engine";
import { type CheckedAnswer, checkedAnswers, checkedId, type Verdict } from "@loopwright/nodes";
import type { CaseItem } from "../eval/cases.ts";
import { isExpected } from "../eval/equality.ts";
import { type Flow, toInput } from "../flow.ts";
import { placesIn } from "../results/citations.ts";
import { isAt, type ReviewedNode, readRightAnswer } from "./reviewed-nodes.ts";
import type { Answer, Trial } from "./trial.ts";

export interface Lesson extends Trial {
  /** How a problem names it, such as "case 7". */
  readonly name: string;
  /** Keeps the right answers beside those that the nodes gave, and gives them. It throws if it can keep none. */
  keep(answers: readonly Answer[]): Promise<Verdict[]>;
}

/**
 * Each case is tried with what the cases before it have taught. So they are shuffled, the same way each time: in a file
 * that is sorted by label, every label's first cases would be wrong and the rest too easy.
 */
export function lessonsFromCases(flow: Flow, nodes: readonly ReviewedNode[], cases: readonly CaseItem[], store: Store) {
  const shuffled = cases.map((item) => ({ item, order: fingerprint([item.input ?? null]) }));
  shuffled.sort((a, b) => Number(a.order > b.order) - Number(a.order < b.order));

  return shuffled.map(({ item }): Lesson => {
    async function keep(answers: readonly Answer[]): Promise<Verdict[]> {
      const verdicts: Verdict[] = [];
      for (const answer of answers) {
        const { decision, path, before } = answer;
        const node = nodes.find(isAt(decision.place));
        const expected = expectedOf(answer, item.expected, node?.into);
        if (expected === undefined) continue;
        const isRight = isExpected(expected, decision.answer ?? null, {
          isFromCell: item.isFromCell,
          isUntyped: false,
        });
        const { output } = await readRightAnswer(node, isRight ? (decision.answer ?? null) : expected, decision.answer);
        // An item of an `each`, or a node of a nested workflow, was given something other than this state.
        const state = path.join("/") === decision.place.node ? before : undefined;
        verdicts.push({ decision, output, state });
      }
      if (verdicts.length === 0) throw invalid("It expects nothing of any node that has review, or reached none.");
      for (const verdict of verdicts) await checkedAnswers(store, verdict.decision.place).add([verdict]);
      return verdicts;
    }
    const steps = nodes.map(({ step }) => step);
    return { name: `case ${item.line}`, workflow: flow.workflow, input: toInput(flow, item.input ?? {}), steps, keep };
  });
}

/** Where a node names no key, its answer is looked for in the state that its step left. */
function expectedOf({ decision, path, after }: Answer, expected: JsonObject, into: string | undefined) {
  if (into !== undefined) return valueAt(expected, [into]) as Json | undefined;
  const holdsAnswer = ([place]: [Keys, Json]) => isEqual(valueAt(after, place), decision.answer);
  const places = decision.answer === undefined ? [] : placesIn(expected, []).filter(holdsAnswer);
  // The items of an `each` may give equal answers.
  const item = path.findLast((name) => /^\d+$/.test(name));
  const [first, ...others] = item === undefined ? places : places.filter(([place]) => place.includes(item));
  if (others.every(([, value]) => isEqual(value, first?.[1]))) return first?.[1];
  throw invalid(
    `Several expected values could be the answer of ${quote(decision.place.node)}. Give it a key as "into".`,
  );
}

/** Runs the node alone, on the state that it was given when the answer was checked. */
export function lessonsFromChecked(node: ReviewedNode, checked: readonly CheckedAnswer[], store: Store): Lesson[] {
  const { name, state, deps, merge } = definitionOf(node.owner);
  const [start = "", ...branches] = node.names;
  const work = branches.reduceRight((inner, branch) => parallel({ [branch]: inner } as never), node.work);
  const alone = workflow({
    name,
    state,
    deps,
    merge,
    start,
    nodes: { [start]: work },
    edges: { [start]: "end" },
  } as never);
  const kept = checkedAnswers(store, node);

  return checked.map(({ id, user, output, state: input }): Lesson => {
    async function keep([answer]: readonly Answer[]): Promise<Verdict[]> {
      if (!answer) throw invalid("The node gave no answer.");
      const { decision } = answer;
      const verdict = {
        decision,
        user,
        state: input,
        output: (await readRightAnswer(node, output, decision.answer)).output,
      };
      await kept.add([verdict]);
      // A checked answer is known by what was asked, which a new prompt words differently.
      if (checkedId(decision, user) !== id) await kept.remove({ id });
      return [verdict];
    }
    return { name: `checked answer ${id}`, workflow: alone, input, user, steps: [], keep };
  });
}
