import type { RunSummary } from "@loopwright/engine";
import { cost, dateText, fromNow, joinFacts, plural } from "../format.ts";
import { useLoaded } from "../requests.ts";
import { StatusIcon } from "../widgets.tsx";

/** A run in the list. It has the same height whatever its status, so that a change of status moves nothing. */
export function RunRow({ run, isOwn }: { run: RunSummary; isOwn: boolean }) {
  const { id, workflow, status, preview, error, wakeAt, createdAt, steps, usage } = run;
  const failure =
    error &&
    status !== "running" &&
    `${error.node ? `${error.node}: ` : ""}${error.message.replace(/^Node ".*?" failed: /, "")}`;
  const wakes =
    status === "paused" && wakeAt !== undefined && (wakeAt > Date.now() ? `wakes ${fromNow(wakeAt)}` : "due");
  return (
    <>
      <StatusIcon status={status} />
      <strong title={preview}>{preview?.replace(/^messages: user /, "") || workflow}</strong>
      <span class="muted" title={id}>
        {workflow} · <code>{id}</code>
      </span>
      <time title={dateText(createdAt)}>{fromNow(createdAt)}</time>
      <span class={`outcome ${failure ? status : ""}`} title={failure || undefined}>
        {isOwn && status !== "done" && status !== "running" && <CannotResume run={run} />}
        {failure || joinFacts(status, wakes, plural(steps, "step"))}
      </span>
      <small>{cost(usage)}</small>
    </>
  );
}

function CannotResume({ run }: { run: RunSummary }) {
  const problem = useLoaded<{ problem?: string }>("problem", { id: run.id }, { version: run.revision }).value?.problem;
  return problem ? (
    <em class="tag failed" title={problem}>
      cannot resume
    </em>
  ) : null;
}
