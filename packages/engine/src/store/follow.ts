// A run that follows another may quote that run's text instead of storing it again, so it goes on with that run's
// packer. Rebuilding a packer from the store means reading the whole chain of runs. So a run leaves its packer with its
// result, which the caller keeps for exactly as long as it is wanted.
import type { RunOptions } from "../run/types.ts";
import type { Backend } from "./backend.ts";
import { notFound, withStoreErrors } from "./errors.ts";
import { createPacker, type Packer } from "./pack.ts";
import { readDictionary } from "./read.ts";
import type { RunSummary } from "./types.ts";

interface Followed {
  readonly id: string;
  /** How many of its writes may be quoted. */
  readonly revision: number;
  readonly pack?: Packer;
}

const packers = new WeakMap<object, { backend: Backend; summary: RunSummary; pack: Packer }>();

const summaryOf = async (backend: Backend, id: string) => (await withStoreErrors(() => backend.list({ id })))[0];

/** Only for a run that is done, whose log can grow no more. */
export async function keepPackerFor(backend: Backend, result: { id: string }, pack: Packer): Promise<void> {
  // The run has happened. If this fails, its follower only has to read more.
  const summary = await summaryOf(backend, result.id).catch(() => undefined);
  if (summary) packers.set(result, { backend, summary, pack });
}

export async function openFollowed(backend: Backend, follows: NonNullable<RunOptions["follows"]>): Promise<Followed> {
  const id = typeof follows === "string" ? follows : follows.id;
  if (typeof follows === "object") {
    if (follows.quote === false) {
      if (!(await summaryOf(backend, id))) throw notFound(id);
      return { id, revision: 0 };
    }
    const kept = packers.get(follows);
    // Packing changes the packer, so it serves one follower.
    packers.delete(follows);
    // The id may since have been pruned and used again.
    if (kept?.backend === backend && kept.summary.createdAt === (await summaryOf(backend, id))?.createdAt) {
      return { id, revision: kept.summary.revision, pack: kept.pack };
    }
  }
  const { summary, dictionary } = await readDictionary(backend, id);
  return { id, revision: summary.revision, pack: createPacker(dictionary) };
}
