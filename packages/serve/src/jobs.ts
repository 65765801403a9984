// Carries out runs in the background, so that none depends on the request that started it.
import { redactError } from "@loopwright/base";
import { depsOfUser, type RunEvent } from "@loopwright/engine";
import { codeOf, RequestError } from "./errors.ts";
import type { ServeOptions } from "./options.ts";

const GRACE_MS = 10_000;

/** The run options that a job's work is given. */
export interface Hooks {
  deps: object | undefined;
  signal: AbortSignal;
  onEvent: (event: RunEvent) => void;
}

export interface JobOptions {
  user: string | undefined;
  /** Whether an event shows that the request has taken effect. The default is the stored start of the run. */
  isAccepted?: (event: RunEvent) => boolean;
  onEvent?: ((event: RunEvent) => void) | undefined;
}

export interface Job {
  /** Gives the event that shows the request has taken effect, or nothing if the work ends first. Rejects if it fails first. */
  readonly accepted: Promise<RunEvent | undefined>;
  /** Resolves when the work has ended, with its error if it failed. */
  readonly ended: Promise<{ error?: unknown }>;
  abort(reason?: unknown): void;
}

export type Jobs = ReturnType<typeof createJobs>;

export function createJobs(options: Pick<ServeOptions, "deps" | "graceMs" | "onEvent" | "onError">) {
  const { deps, graceMs = GRACE_MS, onError = console.error } = options;
  const running = new Set<Job>();
  const closed = new AbortController();
  let closing: Promise<void> | undefined;

  function report(error: unknown): void {
    if (error instanceof RequestError) return;
    // Most reports come from background work, where a listener that throws or rejects would end the process.
    (async () => onError(redactError(error)))().catch((failure) => console.error(error, redactError(failure)));
  }

  function start(given: JobOptions, work: (hooks: Hooks) => Promise<unknown>): Job {
    if (closing) throw new RequestError("closing", "The server is shutting down. Try again.");
    const { user, isAccepted = ({ type }) => type === "run.start" } = given;
    const controller = new AbortController();
    let accept = (_: RunEvent) => {};
    let wasAccepted = false;

    function onEvent(event: RunEvent): unknown {
      given.onEvent?.(event);
      if (!wasAccepted && isAccepted(event)) {
        wasAccepted = true;
        accept(event);
      }
      // Returned, so that the engine reports an async listener that rejects.
      return options.onEvent?.(event);
    }

    const working = depsOfUser("the server's options", deps, user as string).then(
      async (own) => void (await work({ deps: own, signal: controller.signal, onEvent })),
    );
    const accepted = new Promise<RunEvent | undefined>((resolve, reject) => {
      accept = resolve;
      working.then(resolve, reject);
    });
    const ended = working.then(
      () => ({}),
      (error) => {
        // Earlier errors go to the request. A run that was cancelled or taken over has not failed.
        if (wasAccepted && !["aborted", "run_busy"].includes(codeOf(error))) report(error);
        return { error };
      },
    );
    const job = {
      accepted,
      ended: ended.finally(() => running.delete(job)),
      abort: (reason?: unknown) => controller.abort(reason),
    };
    running.add(job);
    return job;
  }

  /** An abort puts a recoverable run back in the queue. */
  async function drain(): Promise<void> {
    const timer = setTimeout(() => {
      for (const job of running) job.abort();
    }, graceMs);
    await Promise.allSettled([...running].map(({ ended }) => ended));
    clearTimeout(timer);
    closed.abort();
  }

  return {
    start,
    report,
    isClosing: () => closing !== undefined,
    /** Aborts when `close` has finished, which ends the streams that follow a run through the store. */
    closed: closed.signal,
    close(): Promise<void> {
      closing ??= drain();
      return closing;
    },
  };
}
