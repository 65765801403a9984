import type { RunSummary } from "@loopwright/engine";
import { cost, dateText, fromNow, joinFacts, plural } from "../format.ts";
import { StatusIcon } from "../widgets.tsx";
import { useMarks } from "./marks.ts";

/** A run in the list. It has the same height whatever its status, so that a change of status moves nothing. */
export function RunRow({ run, isOwn }: { run: RunSummary; isOwn: boolean }) {
  const { id, workflow, status, preview, error, wakeAt, createdAt, steps, usage } = run;
  const { problem, questions, doubts } = useMarks(run, isOwn);
  // The steps and the cost in the list lag behind a running run, and would disagree with its own page.
  const isRunning = status === "running";
  const failure =
    error && !isRunning && `${error.node ? `${error.node}: ` : ""}${error.message.replace(/^Node ".*?" failed: /, "")}`;
  // An agent's input is its messages and a counter. The message alone says more.
  const title = preview?.replace(/^messages: user (.*?)(?: · steps: 0.*)?$/, "$1");
  const wakes =
    status === "paused" && wakeAt !== undefined && (wakeAt > Date.now() ? `wakes ${fromNow(wakeAt)}` : "due");
  return (
    <>
      <StatusIcon status={status} />
      <strong title={preview}>{title || workflow}</strong>
      <span class="muted" title={id}>
        {workflow} · <code>{id}</code>
      </span>
      <time title={dateText(createdAt)}>{fromNow(createdAt)}</time>
      <span class={`outcome ${failure ? status : ""}`} title={failure || undefined}>
        {problem && (
          <em class="tag failed" title={problem}>
            cannot resume
          </em>
        )}
        {!!doubts && <em class="tag repaired">{plural(doubts, "doubt")}</em>}
        {failure ||
          joinFacts(status, wakes, questions ? plural(questions, "question") : !isRunning && plural(steps, "step"))}
      </span>
      <small>{!isRunning && cost(usage)}</small>
    </>
  );
}
