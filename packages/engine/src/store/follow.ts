// A run that follows another goes on packing where that one stopped. Reading that from the store means reading the whole
// chain, so a run hands its packer to its result, which the caller keeps for exactly as long as it is wanted.
import { createPacker, type Packer } from "./pack.ts";
import { guard, notFound, readLog } from "./store.ts";
import type { Backend, RunSummary } from "./types.ts";

interface Lead {
  readonly summary: RunSummary;
  readonly pack: Packer;
}

const leads = new WeakMap<object, Lead & { backend: Backend }>();

const summaryOf = async (backend: Backend, id: string) => (await guard(() => backend.list({ id })))[0];

/** Only for a run that is done, whose log can grow no more. */
export async function keepLead(backend: Backend, result: { id: string }, pack: Packer): Promise<void> {
  // The run has happened. Without this, its follower only reads more.
  const summary = await summaryOf(backend, result.id).catch(() => undefined);
  if (summary) leads.set(result, { backend, summary, pack });
}

export async function takeLead(backend: Backend, followed: string | { id: string }): Promise<Lead> {
  const id = typeof followed === "string" ? followed : followed.id;
  if (typeof followed === "object") {
    const lead = leads.get(followed);
    // Packing changes the packer, so it serves one follower.
    leads.delete(followed);
    // The id may since have been pruned and used again.
    if (lead?.backend === backend && lead.summary.createdAt === (await summaryOf(backend, id))?.createdAt) return lead;
  }
  const log = await readLog(backend, id);
  if (!log) throw notFound(id);
  return { summary: log.summary, pack: createPacker(log.said) };
}
