// Searches an index. The process keeps a row for each passage in memory, and reads only what has changed since.
import type { Passage } from "@loopwright/documents";
import pLimit from "p-limit";
import type { Index, Row } from "./index-types.ts";
import { bestOf } from "./rank.ts";
import type { Hit } from "./types.ts";
import { otherModel } from "./update.ts";
import { wordScores } from "./words.ts";

const ROWS_AT_A_TIME = 2000;
const MAX_TRIES = 5;

export interface Query {
  readonly text: string;
  readonly vector: Float32Array | undefined;
  readonly limit: number;
  readonly minSimilarity: number | undefined;
}

export function searcherOf(index: Index, model: string): (query: Query) => Promise<Hit[]> {
  let held: { revision?: string; rows: readonly Row[] } = { rows: [] };
  const oneAtATime = pLimit(1);

  async function checkedRevision(): Promise<string> {
    const state = await index.state();
    if (!state) throw new Error("The index has no documents under this name yet. Call update() where they are.");
    if (state.model !== model) throw otherModel(state.model, model);
    return state.revision;
  }

  async function currentRows(): Promise<readonly Row[]> {
    const revision = await checkedRevision();
    if (revision === held.revision) return held.rows;
    const known = new Map(held.rows.map((row) => [row.number, row]));
    const numbers = await index.numbers();
    const missing = numbers.filter((number) => !known.has(number));
    for (let from = 0; from < missing.length; from += ROWS_AT_A_TIME)
      for (const row of await index.rows(missing.slice(from, from + ROWS_AT_A_TIME))) known.set(row.number, row);
    // Another model may have taken the index meanwhile.
    await checkedRevision();
    held = { revision, rows: numbers.flatMap((number) => known.get(number) ?? []) };
    return held.rows;
  }

  return async function search(query, tries = 1): Promise<Hit[]> {
    const rows = await oneAtATime(currentRows);
    const similarities = query.vector && (await index.similarities(query.vector, rows));
    const best = bestOf(wordScores(query.text, rows), similarities, query);
    const numberOf = (at: number) => (rows[at] as Row).number;
    const found = await index.passages(best.map(({ at }) => numberOf(at)));
    // One of them has just been replaced or deleted.
    if (found.length < best.length && tries < MAX_TRIES) return search(query, tries + 1);

    const byNumber = new Map(found.map((passage) => [passage.number, passage]));
    return best.flatMap(({ at, ...scores }) => {
      const stored = byNumber.get(numberOf(at));
      return stored ? { id: stored.document, ...(JSON.parse(stored.json) as Passage), ...scores } : [];
    });
  };
}
