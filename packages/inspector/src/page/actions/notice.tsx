import type { RunView } from "../../views.ts";

export interface NoticeProps {
  run: RunView;
  /** Loads the run again, so that the outcome of an action shows at once. */
  refresh: () => Promise<void>;
}

export const isActionable = (run: RunView) => run.canAct && !run.problem;

export function NeedsWorkflow({ run, to }: { run: RunView; to: string }) {
  return run.canAct ? null : (
    <p class="muted">
      To {to} here, start the inspector with the file of the workflow “{run.workflow}”:{" "}
      <code>loopwright inspect flow.ts</code>
    </p>
  );
}
