// Picks the facts that bear on a message, for a user who has too many to be shown all.
import { messageOf } from "@loopwright/base";
import { type Context, type StoredValue, withoutContext } from "@loopwright/engine";
import type { EmbeddingModelChoice } from "@loopwright/models";
import { bufferOf, bytesOf } from "../knowledge/index-types.ts";
import { type Meaning, openMeaning, similarity } from "../knowledge/meaning.ts";
import { bestOf } from "../knowledge/rank.ts";
import { hashWords, wordScores } from "../knowledge/words.ts";
import type { Facts, StoredFact } from "./facts.ts";

type Stored = StoredValue<StoredFact>;

export function nearestWith(model: EmbeddingModelChoice | false | undefined) {
  let hasWarned = false;

  /** The default model is first needed long after launch, when a user has many facts. That must not end their chats. */
  async function open(): Promise<Meaning | undefined> {
    if (model === false) return undefined;
    return withoutContext(() => openMeaning(model)).catch((error) => {
      if (model !== undefined) throw error;
      if (!hasWarned) process.emitWarning(`Memories are recalled by their words alone. ${messageOf(error)}`);
      hasWarned = true;
      return undefined;
    });
  }

  /** Up to `limit` of `stored`, best first. */
  return async function nearest(text: string, stored: readonly Stored[], limit: number, facts: Facts, ctx: Context) {
    if (text.trim() === "") return [];
    const meaning = await open();
    const vectors = meaning && (await vectorsOf(stored, meaning, facts, ctx.signal));
    const [asked] = (await meaning?.vectorsOf([text], { ctx })) ?? [];
    const similarities = asked && vectors && Float32Array.from(vectors, (vector) => similarity(asked, vector));
    const texts = stored.map(({ value }) => ({ words: hashWords(value.text) }));
    return bestOf(wordScores(text, texts), similarities, { limit }).map(({ at }) => stored[at] as Stored);
  };
}

/** Embeds the facts that have no vector of this model. That is no call of the run, whose log would keep the vectors. */
async function vectorsOf(stored: readonly Stored[], meaning: Meaning, facts: Facts, signal: AbortSignal) {
  const { version } = meaning;
  const missing = stored.filter(({ value }) => value.meaning?.version !== version);
  const texts = missing.map(({ value }) => value.text);
  const fresh = new Map<Stored, Float32Array>();
  for (const [at, vector] of (await meaning.vectorsOf(texts, { signal })).entries()) {
    fresh.set(missing[at] as Stored, vector);
    await facts.keepMeaning(missing[at] as Stored, { version, vector: bytesOf(vector).toString("base64") });
  }
  const kept = ({ value }: Stored) => new Float32Array(bufferOf(Buffer.from(value.meaning?.vector ?? "", "base64")));
  return stored.map((fact) => fresh.get(fact) ?? kept(fact));
}
