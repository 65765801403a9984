// Schedules on a cluster. Each has a small Temporal workflow that sleeps until the next tick and then calls `tick`.
// Temporal's own Schedule would start no run for the hour that is skipped in spring, and two for the hour repeated in autumn.
import { runQueue } from "@loopwright/engine";
import type { WorkerSettings } from "../options.ts";
import { startLastTick } from "../schedules.ts";
import type { ClientConnection } from "./connection.ts";
import type { TickReport } from "./protocol.ts";

export async function tick(settings: WorkerSettings, connection: ClientConnection, name: string): Promise<TickReport> {
  const { store, schedules, depsFor } = settings;
  const schedule = schedules.get(name);
  if (!schedule) return { isKnown: false };
  const nextAt = await startLastTick(store, schedule, Date.now(), async (input, options) => {
    const deps = await depsFor(options.user);
    await runQueue(store)
      .add(schedule.workflow, input, { ...options, deps, runner: "temporal" })
      // An earlier attempt may have stored the run and died before it told Temporal.
      .catch((error) => (error?.code === "run_exists" ? undefined : Promise.reject(error)));
    await connection.wake(options.id);
  });
  return { isKnown: true, ...(nextAt !== undefined && { nextAt }) };
}
