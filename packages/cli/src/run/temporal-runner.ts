// A runner that submits to Temporal. The run is elsewhere, so its events and questions are read from the store.
import { setTimeout as sleep } from "node:timers/promises";
import { type RunEvent, runReader, type Store } from "@loopwright/engine";
import type { Cluster } from "@loopwright/workers/temporal";
import type { RunFlags } from "../flags.ts";
import type { Flow } from "../flow/load.ts";
import { withCluster } from "./cluster.ts";
import type { Hooks, Result, Runner } from "./runner.ts";

const POLL_MS = 500;

export function withTemporalRunner<T>(
  flow: Flow,
  store: Store,
  flags: RunFlags,
  work: (runner: Runner) => Promise<T>,
): Promise<T> {
  return withCluster(store, flags, (cluster) => work(temporalRunner(cluster, flow, store, flags)));
}

function temporalRunner(cluster: Cluster, { workflow }: Flow, store: Store, { maxSteps, budget }: RunFlags): Runner {
  async function submitAndAsk(id: string, { signal, onEvent, onQuestion }: Hooks, submit: () => Promise<Result>) {
    const watched = (next: () => Promise<Result>) => (onEvent ? relayEvents(store, id, onEvent, next) : next());
    let result = await watched(submit);
    while (result.status === "paused" && onQuestion) {
      const answers: Record<string, unknown> = {};
      for (const question of result.questions) answers[question.id] = await onQuestion(question, { signal });
      if (Object.values(answers).every((answer) => answer === undefined)) break;
      result = await watched(() => cluster.resume(workflow, id, { answers, maxSteps, budget, signal }));
    }
    return result;
  }

  return {
    run: (input, { id = crypto.randomUUID(), ...hooks }) =>
      submitAndAsk(id, hooks, () => cluster.run(workflow, input, { id, maxSteps, budget, signal: hooks.signal })),
    resume: (id, { answer, answers, ...hooks }) =>
      submitAndAsk(id, hooks, () =>
        cluster.resume(workflow, id, { answer, answers, maxSteps, budget, signal: hooks.signal }),
      ),
  };
}

/** Passes on the events that reach the store while `submit` is under way. */
async function relayEvents(
  store: Store,
  id: string,
  onEvent: NonNullable<Hooks["onEvent"]>,
  submit: () => Promise<Result>,
) {
  const read = runReader(store, id);
  let seen = (await read())?.events.length ?? 0;
  async function catchUp(): Promise<void> {
    const events = (await read())?.events ?? [];
    while (seen < events.length) onEvent(events[seen++] as RunEvent);
  }

  const result = submit();
  const settled = result.then(
    () => true,
    () => true,
  );
  for (let isOver = false; !isOver; ) {
    isOver = await Promise.race([settled, sleep(POLL_MS, false)]);
    // A failed read only delays the progress lines. If the store stays down, the result reports it.
    await catchUp().catch(() => {});
  }
  return result;
}
