// Keeps replies across runs. A reply is found by its model, its request, and how often that request has come up in the
// run, so three identical calls in one run stay three samples.
import { hash } from "node:crypto";
import { field } from "@loopwright/base";
import type { CountedReply } from "../reply.ts";
import type { Delta, ModelRequest } from "../types.ts";
import { warnOnce } from "../warn.ts";
import { type CacheFile, openCacheFile } from "./file.ts";

/** Give it to a run as `deps.cache`. */
export interface ModelCache {
  /** Closes the file. A later call opens it again. */
  close(): void;
}

interface CallInRun {
  runId: string;
  /** The same when the call is made again after a crash or a pause. */
  callId: string;
  group: CacheGroup | undefined;
  signal: AbortSignal;
  onDelta: (delta: Delta) => void;
}

interface CacheLookup {
  forSample(sample: number): ModelCache;
  /** The cached reply, or else what `ask` gives. */
  reply(
    model: unknown,
    request: ModelRequest,
    call: CallInRun,
    ask: () => Promise<CountedReply>,
  ): Promise<CountedReply>;
  /** The vectors of one embedding model, as base64 by their texts. */
  vectors(model: string | undefined): CachedVectors | undefined;
}

interface CachedVectors {
  read(texts: string[]): (string | undefined)[];
  write(vectors: [text: string, vector: string][]): void;
}

// `deps.cache` may also be something of the user's own, which is left alone.
const LOOKUP = Symbol.for("loopwright.modelCache");

const NO_ID =
  'A model function with no "id", or an AI SDK model that does not show its address, cannot be told from another, so it ' +
  "is not cached. Wrap it in a function that has an id.";

export function findCache(deps: unknown): CacheLookup | undefined {
  const cache = field(deps, "cache");
  return typeof cache === "object" ? Reflect.get(cache as object, LOOKUP) : undefined;
}

/**
 * A cache of replies in one SQLite file, which several processes may share. The file is opened on first use.
 * @example
 * ```ts
 * import { agent, modelCache } from "loopwright/nodes";
 * await agent({}).run("Name a tide pool animal.", { deps: { cache: modelCache(".loopwright/cache.db") } });
 * ```
 */
export function modelCache(path: string): ModelCache {
  if (typeof path !== "string" || path.trim() === "") {
    throw new TypeError('modelCache() takes the path of a file, such as modelCache(".loopwright/cache.db").');
  }
  return cacheIn(openCacheFile(path), 1);
}

/**
 * Deps for the nth of several runs that are meant to be separate samples, such as equal cases of an evaluation. Each
 * sample has replies of its own in the cache. `sample` counts from 1.
 */
export function depsForSample<Deps>(deps: Deps, sample: number): Deps {
  const cache = sample > 1 && findCache(deps)?.forSample(sample);
  return cache ? Object.assign(Object.create(Object.getPrototypeOf(deps)), deps, { cache }) : deps;
}

function cacheIn(file: CacheFile, sample: number): ModelCache {
  const lookup: CacheLookup = {
    forSample: (other) => cacheIn(file, other),
    async reply(model, request, call, ask) {
      const key = sample > 1 ? [model, request, sample] : [model, request];
      if (model !== undefined) return cachedReply(file, digest(key), call, ask);
      warnOnce(NO_ID);
      return ask();
    },
    vectors(model) {
      if (model === undefined) return void warnOnce(NO_ID);
      const keyOf = (text: string) => digest(["embedding", model, text]);
      return {
        read: (texts) => file.getAll(texts.map(keyOf)),
        write: (vectors) => write(() => file.putAll(vectors.map(([text, vector]) => [keyOf(text), vector]))),
      };
    },
  };
  return Object.assign({ close: file.close }, { [LOOKUP]: lookup });
}

async function cachedReply(
  file: CacheFile,
  request: string,
  { runId, callId, group, signal, onDelta }: CallInRun,
  ask: () => Promise<CountedReply>,
): Promise<CountedReply> {
  const { key, text } = file.claim(request, runId, callId);
  const release = (deleteReply: boolean) => write(() => file.release(key, runId, deleteReply));

  if (text !== undefined) {
    // If the work was aborted, the reply was not at fault, so it stays in the cache.
    group?.push((succeeded) => succeeded || signal.aborted || release(true));
    return asHit(JSON.parse(text), onDelta);
  }

  const reply = await ask().catch((error) => {
    release(false);
    throw error;
  });
  const settle = (keep: boolean) => (keep ? write(() => file.put(key, JSON.stringify(reply))) : release(false));
  if (group && isFinished(reply)) group.push(settle);
  else settle(isFinished(reply));
  return reply;
}

/** The calls that are cached together or not at all. Each is told at the end whether their work succeeded. */
export type CacheGroup = ((succeeded: boolean) => unknown)[];

/** Runs `work`, such as a `generate`. Its replies are cached if it succeeds, and removed from the cache if it fails. */
export async function cacheOnSuccess<T>(work: (group: CacheGroup) => Promise<T>): Promise<T> {
  const group: CacheGroup = [];
  let succeeded = false;
  try {
    const result = await work(group);
    succeeded = true;
    return result;
  } finally {
    for (const settle of group) settle(succeeded);
  }
}

export const isFinished = ({ finish, message }: CountedReply) =>
  (finish === "stop" || finish === "tool_calls") && !message.refusal;

/** A reply that was paid for earlier: listeners hear its text, and it has used nothing. */
export function asHit(reply: CountedReply, onDelta: (delta: Delta) => void): CountedReply {
  if (reply.message.content) onDelta({ text: reply.message.content });
  const nothing = Object.fromEntries(Object.keys(reply.usage).map((counter) => [counter, 0]));
  return { ...reply, usage: { ...nothing, cacheHits: 1 } };
}

/** What has been paid for is not thrown away because the cache cannot be written. */
function write(change: () => void): void {
  try {
    change();
  } catch (error) {
    warnOnce((error as Error).message);
  }
}

export const digest = (value: unknown) => hash("sha256", JSON.stringify(value), "base64url");
