// Brings an index up to date. Each write holds whole documents, so a search never sees half of one, and an update that
// is killed loses only its last batch.
import { setImmediate } from "node:timers/promises";
import { messageOf } from "@loopwright/base";
import { type Passage, passagesOf } from "@loopwright/documents";
import type { Listed } from "./documents.ts";
import type { Index, IndexedDocument } from "./index-types.ts";
import type { Meaning } from "./meaning.ts";
import type { UpdateOptions, UpdateResult } from "./types.ts";
import { hashWords } from "./words.ts";

/** Raise it when passages or words are made in a new way. Indexes are then made again. */
const FORMAT = 1;

/** A batch is written once it has this many passages, or has taken this long to read. */
const BATCH = { passages: 128, ms: 2000 };

export const modelOf = (meaning: Meaning | undefined) =>
  `${meaning?.version ?? "no embedding model"} (format ${FORMAT})`;

export function otherModel(model: string | undefined, wanted: string): Error {
  const problem = `The index now holds the vectors of ${model ?? "another model"}, not those of ${wanted}.`;
  return new Error(`${problem} Give every process the same "embeddingModel", or each model an index of its own.`);
}

interface Work extends UpdateOptions {
  index: Index;
  meaning: Meaning | undefined;
  /** Why a document could not be read, by its id and fingerprint. It is not tried again while it is in here. */
  failures: Map<string, string>;
}

type Read = Omit<IndexedDocument, "passages"> & { passages: Passage[] };

export async function updateIndex(listed: readonly Listed[], work: Work): Promise<UpdateResult> {
  const { index, meaning, failures, onProgress, signal } = work;
  const model = modelOf(meaning);
  const [state, stored] = [await index.state(), await index.fingerprints()];
  if (state?.model !== model) throw otherModel(state?.model, model);
  const ids = new Set(listed.map(({ id }) => id));
  const changed = listed.filter(({ id, fingerprint }) => stored.get(id) !== fingerprint);
  const remove = [...stored.keys()].filter((id) => !ids.has(id));
  const result = { documents: listed.length, indexed: 0, removed: remove.length, unread: [] as string[] };

  let batch: Read[] = [];
  let began = performance.now();
  async function write(done: number): Promise<void> {
    const put = await withWordsAndVectors(batch, work);
    const isWhole = done === changed.length;
    const hasNews = put.length > 0 || remove.length > 0 || (isWhole && !state?.isWhole);
    if (hasNews && !(await index.write(model, { put, remove: remove.splice(0), isWhole })))
      throw otherModel((await index.state())?.model, model);
    result.indexed += put.length;
    if (changed.length > 0) onProgress?.({ done, total: changed.length });
    // Searches in this process get their turn.
    await setImmediate();
    [batch, began] = [[], performance.now()];
  }

  if (changed.length > 0) await write(0);
  for (const [done, { id, fingerprint, open }] of changed.entries()) {
    signal?.throwIfAborted();
    const size = batch.reduce((sum, { passages }) => sum + (passages.length || 1), 0);
    if (size >= BATCH.passages || performance.now() - began > BATCH.ms) await write(done);
    const key = `${fingerprint} ${id}`;
    try {
      if (failures.has(key)) throw new Error(failures.get(key));
      const document = await open(signal);
      result.unread.push(...(document.unread ?? []).map((sentence) => `${id}: ${sentence}`));
      batch.push({ id, fingerprint, passages: passagesOf(document) });
    } catch (error) {
      signal?.throwIfAborted();
      failures.set(key, messageOf(error));
      result.unread.push(messageOf(error));
      // What it said before may no longer be true.
      if (stored.has(id)) remove.push(id);
    }
  }
  await write(changed.length);
  return result;
}

async function withWordsAndVectors(batch: readonly Read[], { meaning, signal }: Work): Promise<IndexedDocument[]> {
  // The headings say what a passage from the middle of a section is about.
  const textOf = ({ headings, text }: Passage) => [...headings, text].join("\n");
  const texts = batch.flatMap(({ passages }) => passages.map(textOf));
  const vectors = await meaning?.vectorsOf(texts, { signal });
  let next = 0;
  return batch.map(({ passages, ...document }) => ({
    ...document,
    passages: passages.map((passage) => ({ passage, words: hashWords(textOf(passage)), vector: vectors?.[next++] })),
  }));
}
