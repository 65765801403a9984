// The writing end of one claim on a run. Entries gather until someone commits; concurrent commits share a write.
import { Fault } from "../errors.ts";
import type { Json } from "../state/json.ts";
import { quote } from "../wording.ts";
import type { Entry } from "./log.ts";
import { createPacker, nothingSaid, type Packer } from "./pack.ts";
import { guard } from "./store.ts";
import type { Backend, Resting, Tally } from "./types.ts";

/** How long an entry that nobody commits may wait, which is how far behind a live view can be. */
const LINGER_MS = 50;

export interface Claim {
  readonly backend: Backend;
  readonly run: { id: string; workflow: string; follows?: string };
  readonly owner: string;
  /** How many writes the log has. At 0, the first commit creates the run. */
  readonly revision: number;
  readonly pack: Packer;
}

export interface Journal {
  add(entry: Entry): void;
  /** Resolves once all that was added is stored. After one failure, every commit fails. */
  commit(): Promise<void>;
  /** Writes the last entry and gives up the claim. */
  finish(status: Resting, entry: Entry): Promise<void>;
  /** Gives up the claim after a failed write, if the store will still listen. */
  abandon(status: Resting, entry: Entry): Promise<void>;
}

export function openJournal(claim: Claim, tally: () => Tally, onFailure: (fault: Fault) => void): Journal {
  const { backend, run, owner, pack } = claim;
  let revision = claim.revision;
  let gathered: Json[] = [];
  let writing: Promise<void> = Promise.resolve();
  let queued = false;
  let closed = false;
  let linger: ReturnType<typeof setTimeout> | undefined;

  const lost = () => new Fault("run_busy", `Another runner has taken over run ${quote(run.id)}, so this one stopped.`);

  const heartbeat = setInterval(async () => {
    // A renewal that fails proves nothing: the next write will tell.
    const held = revision === 0 || (await guard(() => backend.renew(run.id, owner, tally())).catch(() => true));
    if (!held && !closed) onFailure(lost());
  }, backend.leaseMs / 3);
  heartbeat.unref?.();

  function stopTimers(): void {
    closed = true;
    clearInterval(heartbeat);
    clearTimeout(linger);
  }

  function take(): string {
    const text = JSON.stringify(gathered);
    gathered = [];
    return text;
  }

  async function write(): Promise<void> {
    queued = false;
    if (gathered.length === 0) return;
    if (revision > 0) {
      if (!(await backend.append(run.id, owner, revision, take()))) throw lost();
    } else if (!(await backend.create(run, owner, take()))) {
      throw new Fault("run_exists", `The store already has a run ${quote(run.id)}. Resume it, or choose another id.`);
    }
    revision++;
  }

  function commit(): Promise<void> {
    if (!queued) {
      queued = true;
      writing = writing.then(() => guard(write));
      writing.catch(onFailure);
    }
    return writing;
  }

  function add(entry: Entry): void {
    if (closed) return;
    gathered.push(pack(entry as Json, "seq" in entry && entry.type !== "node.end"));
    linger ??= setTimeout(() => {
      linger = undefined;
      commit();
    }, LINGER_MS);
  }

  return {
    add,
    commit,

    async finish(status, entry) {
      stopTimers();
      await writing;
      gathered.push(pack(entry as Json, true));
      if (!(await guard(() => backend.finish(run.id, owner, revision, take(), { ...tally(), status })))) throw lost();
    },

    async abandon(status, entry) {
      stopTimers();
      if (revision === 0) return;
      // The lost write may have introduced strings, so this one quotes none.
      const text = JSON.stringify([createPacker(nothingSaid())(entry as Json, false)]);
      await guard(() => backend.finish(run.id, owner, revision, text, { ...tally(), status })).catch(() => {});
    },
  };
}
