// An open index with its documents: when it is updated, and when a search waits for that.
import { resolve } from "node:path";
import { invalid } from "@loopwright/base";
import { withoutContext } from "@loopwright/engine";
import pLimit from "p-limit";
import { type Listed, listFolder, listOf } from "./documents.ts";
import type { Index } from "./index-types.ts";
import { type Call, type OnDownload, openMeaning } from "./meaning.ts";
import { searcherOf } from "./search.ts";
import type { Hit, KnowledgeOptions, UpdateOptions, UpdateResult } from "./types.ts";
import { modelOf, updateIndex } from "./update.ts";

export type Documents = string | readonly { id: string; text: string }[];

/** A search looks at the folder again once this many times the length of the last look has passed, up to a minute. */
const LOOK_AGAIN = { times: 20, mostMs: 60_000 };

export type Settings = KnowledgeOptions & { index: string; name: string; onDownload: OnDownload };
type Done = { listed: readonly Listed[]; result: UpdateResult };

const isSameFile = (a: Listed, b: Listed | undefined) => a.id === b?.id && a.fingerprint === b.fingerprint;

async function openIndex(location: string, name: string): Promise<Index> {
  if (/^postgres(ql)?:\/\//i.test(location)) return (await import("./postgres.ts")).postgresIndex(location, name);
  const [scheme] = /^[a-z][\w+.-]+:\/\//i.exec(location) ?? [];
  if (scheme) throw invalid(`An index is a SQLite file or a postgres:// URL. ${scheme} is neither.`);
  return (await import("./sqlite.ts")).sqliteIndex(location === ":memory:" ? location : resolve(location), name);
}

export async function openKnowledge(documents: Documents, options: Settings) {
  const { embeddingModel, autoUpdate = true, minSimilarity } = options;
  // The model first, so that one which cannot be loaded leaves no connection open.
  const meaning = embeddingModel === false ? undefined : await openMeaning(embeddingModel, options.onDownload);
  const index = await openIndex(options.index, options.name);
  const list = typeof documents === "string" ? listFolder(documents) : listOf(documents);
  const searchIndex = searcherOf(index, modelOf(meaning));
  const closed = new AbortController();
  const oneAtATime = pLimit(1);
  const failures = new Map<string, string>();
  const warned = new Set<string>();
  /** When a search should next update the index. */
  let dueAt = 0;
  let last: Done | undefined;
  /** The documents as they were at the latest look, by id. */
  let seen = new Map<string, Listed>();
  /** How many calls of `update` have not ended. */
  let asked = 0;

  async function refuseOtherModel(): Promise<void> {
    const [made, wanted] = [(await index.state())?.model, modelOf(meaning)];
    if (made === undefined || made === wanted) return;
    const fix = "Name the same embedding model, or give --rebuild (rebuild: true) to make the index again.";
    throw invalid(`The index was made with ${made}, not with ${wanted}. ${fix}`);
  }

  /** Only the first update and those that the user asks for empty an index that another model has taken. */
  async function runUpdate(isAsked: boolean, given: UpdateOptions): Promise<UpdateResult> {
    const { onProgress = options.onProgress } = given;
    const signal = AbortSignal.any([closed.signal, given.signal ?? []].flat());
    signal.throwIfAborted();
    const began = performance.now();
    const listed = await list();
    const waitMs = Math.min(LOOK_AGAIN.times * (performance.now() - began), LOOK_AGAIN.mostMs);
    // A machine whose copy of the folder is old must not keep undoing the updates of one whose copy is new.
    const isSame =
      last?.listed.length === listed.length && listed.every((file, at) => isSameFile(file, last?.listed[at]));
    if (isAsked) failures.clear();
    if (given.rebuild === false) await refuseOtherModel();
    if (isAsked || !last) await index.useModel(modelOf(meaning));
    const isNeeded = isAsked || !last || !isSame;
    if (isNeeded)
      last = { listed, result: await updateIndex(listed, { index, meaning, failures, onProgress, signal }) };
    seen = new Map(listed.map((file) => [file.id, file]));
    dueAt = typeof documents === "string" ? performance.now() + waitMs : Infinity;
    return (last as Done).result;
  }

  async function updateIfDue(): Promise<void> {
    if (performance.now() < dueAt) return;
    for (const sentence of (await runUpdate(false, {})).unread) {
      if (!warned.has(sentence)) process.emitWarning(`The search leaves something out. ${sentence}`);
      warned.add(sentence);
    }
  }

  async function beforeSearch(): Promise<void> {
    if (!autoUpdate) return;
    // While a whole index is being updated, it is searched as it is.
    const state = asked > 0 || (last && oneAtATime.activeCount > 0) ? await index.state() : undefined;
    // The update serves every run, so it is part of none, and goes on if this search is aborted.
    if (!state?.isWhole || state.model !== modelOf(meaning)) await withoutContext(() => oneAtATime(updateIfDue));
  }

  return {
    update(given: UpdateOptions): Promise<UpdateResult> {
      asked++;
      return withoutContext(() => oneAtATime(() => runUpdate(true, given))).finally(() => asked--);
    },

    async search(text: string, limit: number, call: Call): Promise<Hit[]> {
      await beforeSearch();
      call.signal?.throwIfAborted();
      if (text.trim() === "") return [];
      const [vector] = (await meaning?.vectorsOf([text], call)) ?? [];
      const find = () => searchIndex({ text, vector, limit, minSimilarity });
      const hits = await find();
      // A new file may wait for the next look at a large folder, but what a file no longer says is not to be found.
      const changes = await Promise.all(hits.map(({ id }) => autoUpdate && seen.get(id)?.hasChanged?.()));
      if (!changes.includes(true) || oneAtATime.activeCount > 0) return hits;
      dueAt = 0;
      await beforeSearch();
      return find();
    },

    async close(): Promise<void> {
      closed.abort(new Error("The knowledge has been closed."));
      await oneAtATime(() => index.close());
    },
  };
}
