// A run that follows another may quote that run's text instead of storing it again.
import type { RunOptions } from "../run/types.ts";
import type { Backend } from "./backend.ts";
import { notFound, withStoreErrors } from "./errors.ts";
import type { Dictionary } from "./pack.ts";
import { readDictionary } from "./read.ts";

interface Followed {
  readonly id: string;
  /** How many of its writes may be quoted, and what they hold. */
  readonly revision: number;
  readonly dictionary?: Dictionary;
}

export async function openFollowed(backend: Backend, follows: NonNullable<RunOptions["follows"]>): Promise<Followed> {
  const { id, quote = true } = typeof follows === "string" ? { id: follows } : follows;
  if (quote) {
    const { summary, dictionary } = await readDictionary(backend, id);
    return { id, revision: summary.revision, dictionary };
  }
  const [summary] = await withStoreErrors(() => backend.list({ id }));
  if (!summary) throw notFound(id);
  return { id, revision: 0 };
}
