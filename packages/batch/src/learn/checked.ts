// The checked answers of a whole workflow: to list, correct, export and delete.
import { statSync } from "node:fs";
import {
  canonicalJson,
  checkRules,
  groupBy,
  invalid,
  is,
  isObject,
  type Json,
  quote,
  required,
} from "@loopwright/base";
import { type Forgotten, type Runnable, runsHolding, type Store } from "@loopwright/engine";
import { type CheckedAnswer, checkedAnswers, type Place, reviewedPlaces } from "@loopwright/nodes";
import { toFlow } from "../flow.ts";
import { inputOfCase, openCasesFile } from "../review/corrections.ts";
import { lateReviews } from "../review/late.ts";
import { placesOf } from "./learn.ts";
import { isAt, readRightAnswer, reviewedNodesOf } from "./reviewed-nodes.ts";

export type Listed = Place & CheckedAnswer;

async function listAt(store: Store, places: readonly Place[], filter = {}): Promise<Listed[]> {
  const lists = places.map(async (place) =>
    (await checkedAnswers(store, place).list(filter)).map((checked) => ({ ...place, ...checked })),
  );
  return (await Promise.all(lists)).flat();
}

/** `node` picks one node's answers. An id may be given by its start. */
export function checkedAnswersOf(given: Runnable, store: Store, node?: string) {
  const flow = toFlow("learn()", given);
  const nodes = reviewedNodesOf(flow.workflow);

  async function list(): Promise<Listed[]> {
    const places = await placesOf(flow, nodes, store);
    const chosen = places.filter((place) => place.node === (node ?? place.node));
    if (chosen.length > 0) return listAt(store, chosen);
    throw invalid(`${quote(node ?? "")} has no review. These do: ${places.map((place) => place.node).join(", ")}.`);
  }

  async function find(start: string): Promise<Listed> {
    const [only, other] = (await list()).filter(({ id }) => start !== "" && id.startsWith(start));
    if (!only) throw invalid(`No checked answer has the id ${quote(start)}. See them with --list.`);
    if (other) throw invalid(`${quote(start)} fits several checked answers. Give more of the id, or --node.`);
    return only;
  }

  return {
    list,

    async correct(id: string, right: Json): Promise<void> {
      const found = await find(id);
      const { output } = await readRightAnswer(nodes.find(isAt(found)), right);
      await checkedAnswers(store, found).correct(found.id, output);
    },

    async remove(id: string): Promise<Forgotten> {
      const found = await find(id);
      const count = await checkedAnswers(store, found).remove({ id: found.id });
      return { count, ...(await runsHolding(store, [found.text], { workflow: flow.workflow.name })) };
    },

    /**
     * Writes them as cases, to a new file. `leftOut` counts those of nodes that name no key as their `into`, and those of
     * a user: a case belongs to nobody, so learning it would show it to everyone, and forgetting would miss it.
     */
    async write(path: string): Promise<{ count: number; leftOut: number }> {
      if (statSync(path, { throwIfNoEntry: false })?.size)
        throw invalid(`${path} already exists, and exporting would replace it. Name a new file.`);
      const all = await list();
      const intos = nodes.flatMap(({ into }) => into ?? []);
      const answers = all.flatMap((checked) => {
        const into = nodes.find(isAt(checked))?.into;
        if (into === undefined || !isObject(checked.state) || checked.user !== undefined) return [];
        const given = Object.entries(checked.state).filter(([key]) => !intos.includes(key));
        return { input: inputOfCase(flow, Object.fromEntries(given)), into, output: checked.output };
      });
      const cases = groupBy(answers, ({ input }) => canonicalJson(input)).map((same) => ({
        input: same[0]?.input ?? {},
        expected: Object.fromEntries(same.map(({ into, output }) => [into, output])),
      }));
      await (await openCasesFile(path, { replaces: true }))(cases);
      return { count: cases.length, leftOut: all.length - answers.length };
    },
  };
}

/**
 * Deletes a user's checked answers, in every workflow of the store, and names the stored runs that still hold their text.
 *
 * @example
 * ```ts
 * import { memoryStore } from "loopwright";
 * import { forgetCheckedAnswers } from "loopwright/batch";
 *
 * const store = memoryStore();
 * const { runs } = await forgetCheckedAnswers(store, { user: "customer-17" });
 * for (const id of runs) await store.prune({ id });
 * ```
 */
export async function forgetCheckedAnswers(store: Store, filter: { user: string }): Promise<Forgotten> {
  checkRules("forgetCheckedAnswers()", filter, { user: required(is.label) });
  const places = await reviewedPlaces(store);
  const texts = (await listAt(store, places, filter)).map(({ text }) => text);
  let count = 0;
  for (const place of places) count += await checkedAnswers(store, place).remove(filter);
  await lateReviews(store).remove(filter);
  return { count, ...(await runsHolding(store, texts, filter)) };
}
