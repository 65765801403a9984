// Why a run has stopped, and what can be done about it.
import type { Question } from "loopwright";
import { useRef, useState } from "preact/hooks";
import type { RunView } from "../views.ts";
import { AnswerForm } from "./form.tsx";
import { placeText } from "./format.ts";
import { JsonTree } from "./json-tree.tsx";
import { Complaint, LongText, Pager } from "./parts.tsx";
import { useAction } from "./requests.ts";

interface Props {
  run: RunView;
  onAct: () => void;
}

export function Notices({ run: now, onAct }: Props) {
  // A run that refuses an answer is "running" for a moment. Its form is hidden meanwhile, and keeps what was typed.
  const stopped = useRef(now);
  if (now.status !== "running") stopped.current = now;
  const run = stopped.current;
  const [wanted, setWanted] = useState(0);
  const total = run.questions.length;
  const at = Math.max(0, Math.min(wanted, total - 1));
  const question = run.questions[at];
  if (run.status === "done" || run.status === "running") return null;
  const failed = run.status !== "queued" && <Stopped key={run.tag} run={run} onAct={onAct} />;
  return (
    <div class="notices" hidden={run !== now}>
      {run.problem && (
        <section class="notice failed" aria-label="Cannot resume">
          <h3>Today's code cannot resume this run</h3>
          <p class="text">{run.problem}</p>
        </section>
      )}
      {run.status === "paused" && question ? (
        <section class="notice paused" aria-label="Open question">
          <header>
            <h3>Waiting for an answer</h3>
            <span class="muted">{placeText(question.path)}</span>
            <Pager offset={at} shown={1} size={1} total={total} more={at + 1 < total} onMove={setWanted} />
          </header>
          <Asking key={question.id} run={run} question={question} onAct={onAct} />
        </section>
      ) : (
        failed
      )}
    </div>
  );
}

function NeedsWorkflow({ run, to }: { run: RunView; to: string }) {
  return (
    <p class="muted">
      To {to} here, start the inspector with the file of the workflow “{run.workflow}”:{" "}
      <code>loopwright inspect flow.ts</code>
    </p>
  );
}

function Asking({ run, question, onAct }: Props & { question: Question }) {
  const resume = useAction("resume", onAct);
  const onAnswer = (read: () => unknown) => resume.send(() => ({ id: run.id, answers: { [question.id]: read() } }));

  return (
    <div class="asking">
      <div>
        <p class="text prompt">
          <LongText text={question.prompt} />
        </p>
        {question.data !== undefined && (
          <div class="card padded">
            <JsonTree value={question.data} />
          </div>
        )}
      </div>
      <div>
        {!run.canAct && <NeedsWorkflow run={run} to="answer" />}
        {run.canAct && !run.problem && <AnswerForm schema={question.schema} busy={!!resume.busy} onAnswer={onAnswer} />}
        <Complaint text={resume.error} />
      </div>
    </div>
  );
}

function Stopped({ run, onAct }: Props) {
  const resume = useAction("resume", onAct);
  const crash = "Its runner stopped without ending it. The finished steps are kept.";
  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    const maxSteps = new FormData(event.target as HTMLFormElement).get("maxSteps") ?? undefined;
    resume.send(() => ({ id: run.id, maxSteps }));
  }
  return (
    <section class={`notice ${run.status}`} aria-label="Why it stopped">
      <header>
        <h3>{run.status === "aborted" ? "The run was aborted" : `The run ${run.status}`}</h3>
        {run.error && <code class="muted">{run.error.code}</code>}
      </header>
      <p class="text">
        <LongText text={run.status === "crashed" ? crash : (run.error?.message ?? "")} />
      </p>
      {!run.canAct && <NeedsWorkflow run={run} to="resume" />}
      {run.canAct && !run.problem && (
        <form class="buttons" onSubmit={onSubmit}>
          <button type="submit" class="primary" disabled={resume.busy}>
            Resume
          </button>
          {run.error?.code === "step_limit" && (
            <label>
              with a step limit of{" "}
              <input name="maxSteps" type="number" min={1} required defaultValue={String(run.steps * 2)} />
            </label>
          )}
        </form>
      )}
      <Complaint text={resume.error} />
    </section>
  );
}
