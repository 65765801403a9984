// What a worker has failed to do, by key, so that it reports each problem once and waits longer before each retry.

interface FailedWork {
  readonly message: string | undefined;
  readonly delayMs: number;
  readonly retryAt: number;
}

const FIRST_DELAY_MS = 100;
/** A store or a schedule may work again at any moment. A refused run seldom does until the code changes. */
const LONGEST_DELAY_MS = { soon: 2000, seldom: 60_000 };

export function createProblems(report: (problem: string, cause: unknown) => void) {
  const problems = new Map<string, FailedWork>();
  const isDelayed = (key: string) => performance.now() < (problems.get(key)?.retryAt ?? 0);

  function set(key: string, message: string | undefined, delayMs: number): void {
    problems.set(key, { message, delayMs, retryAt: performance.now() + delayMs });
  }

  function add(key: string, problem: string, cause: unknown, longestMs = LONGEST_DELAY_MS.seldom): void {
    const earlier = problems.get(key);
    if (earlier?.message !== problem) report(problem, cause);
    set(key, problem, Math.min(longestMs, 2 * (earlier?.delayMs ?? FIRST_DELAY_MS)));
  }

  return {
    add,
    isDelayed,
    size: () => problems.size,
    clear: (key: string) => void problems.delete(key),
    /** A short wait with no report, as after losing a run to another worker. */
    delay: (key: string) => set(key, problems.get(key)?.message, FIRST_DELAY_MS),

    keepOnly(keys: ReadonlySet<string>): void {
      for (const key of problems.keys()) if (!keys.has(key)) problems.delete(key);
    },

    /** Runs `work` unless it failed too recently. */
    async attempt(key: string, problem: string, work: () => Promise<unknown>): Promise<void> {
      if (isDelayed(key)) return;
      try {
        await work();
        problems.delete(key);
      } catch (cause) {
        add(key, problem, cause, LONGEST_DELAY_MS.soon);
      }
    },
  };
}
