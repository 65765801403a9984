// How many threads a model runs on. They wait for each other hundreds of times for each token, so one thread that has
// no core to itself makes them all up to 50 times slower. A model therefore leaves alone the cores that other programs use.
import { availableParallelism, cpus } from "node:os";
import type { Llama } from "node-llama-cpp";

/** On an idle machine. The library would also count cores that this process may not use. */
export const allThreads = (llama: Llama) => Math.min(llama.cpuMathCores, availableParallelism());

/** The time, and the processor time that the whole machine and this process have used, all in milliseconds. */
export interface Load {
  at: number;
  cores: number;
  busy: number;
  own: number;
}

function readLoad(): Load {
  const all = cpus();
  const { user, system } = process.cpuUsage();
  const busy = all.reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0);
  return { at: performance.now(), cores: all.length || availableParallelism(), busy, own: (user + system) / 1000 };
}

/** How many cores other programs left free between two readings, and at least one. Light use does not count. */
export function freeCores(before: Load, now: Load): number {
  const others = (now.busy - before.busy - (now.own - before.own)) / (now.at - before.at);
  return Math.max(1, Math.floor(now.cores - others + 0.25));
}

const READ_EVERY_MS = 300;

let load = readLoad();
let free = Number.POSITIVE_INFINITY;
let contextsBeingMade = 0;

/** Call it before each step of a model, and `restoreThreads` after the last. */
export function fitThreads(llama: Llama): void {
  if (performance.now() - load.at >= READ_EVERY_MS) {
    const before = load;
    load = readLoad();
    free = freeCores(before, load);
  }
  if (contextsBeingMade === 0) llama.maxThreads = Math.min(allThreads(llama), free);
}

export function restoreThreads(llama: Llama): void {
  llama.maxThreads = allThreads(llama);
}

/** For making a context, which never gets more threads than were allowed when it was made. */
export function withAllThreads<T>(llama: Llama, make: () => Promise<T>): Promise<T> {
  contextsBeingMade++;
  restoreThreads(llama);
  return make().finally(() => contextsBeingMade--);
}
