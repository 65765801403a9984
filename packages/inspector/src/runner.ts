// Resumes and forks runs for the page. The page hears back once the work is accepted, and then follows it in the store.
import { HTTPException } from "hono/http-exception";
import type { JsonObject, RunEvent, StepOptions } from "loopwright";
import type { InspectOptions } from "./options.ts";

export interface Resumption {
  id: string;
  answers?: JsonObject | undefined;
  maxSteps?: number | undefined;
}

export function runnerOf({ store, workflow, deps }: InspectOptions) {
  const closing = new AbortController();
  const running = new Set<Promise<unknown>>();

  /** Gives the run's id at the first event that `accepts`, or when it stops. Later failures show in the stored run. */
  function launch(method: "resume" | "fork", id: string, options: object, accepts: (event: RunEvent) => boolean) {
    if (!workflow) throw new HTTPException(409, { message: `To ${method} a run, the inspector needs its workflow.` });
    return new Promise<string>((resolve, reject) => {
      const onEvent: StepOptions["onEvent"] = (event) => {
        if (accepts(event)) resolve(event.runId);
      };
      const work = workflow[method](id, { ...options, store, deps, signal: closing.signal, onEvent } as never)
        .then(() => resolve(id), reject)
        .finally(() => running.delete(work));
      running.add(work);
    });
  }

  const started = (event: RunEvent) => event.type === "run.start";

  return {
    // An answer can still be refused after the run has started, when the node asks again with its live schema.
    resume: ({ id, answers, maxSteps }: Resumption) =>
      launch("resume", id, { answers, maxSteps }, answers ? (event) => event.type === "answer" : started),

    fork(id: string, after: number, state: JsonObject | undefined) {
      const edit = (draft: Record<string, unknown>) => {
        for (const key of Object.keys(draft)) if (state && !Object.hasOwn(state, key)) delete draft[key];
        Object.assign(draft, state);
      };
      return launch("fork", id, state ? { after, edit } : { after }, started);
    },

    async close() {
      closing.abort();
      await Promise.all(running);
    },
  };
}
