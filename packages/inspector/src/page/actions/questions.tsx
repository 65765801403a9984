// A run's open questions, one at a time. The one on show is never replaced unless the person answered it or moved on.
import { clip, field, type Json, type JsonSchema } from "@loopwright/base";
import type { Question } from "@loopwright/engine";
import { useEffect, useRef, useState } from "preact/hooks";
import { changeAddress } from "../address.ts";
import { AnswerForm } from "../form/answer-form.tsx";
import { dateText, fromNow, stepPathText } from "../format.ts";
import { useAction } from "../requests.ts";
import { JsonTree } from "../values/json-tree.tsx";
import { LongText } from "../values/long-text.tsx";
import { Pager, Select } from "../widgets.tsx";
import { isActionable, NeedsWorkflow, type NoticeProps } from "./notice.tsx";

const MOST_TO_PAGE_THROUGH = 5;

/** `first` is the position of the question to begin with. */
export function Questions({ run, refresh, first }: NoticeProps & { first: number }) {
  const { questions } = run;
  const shown = useRef<{ id?: string | undefined; at: number; answered?: boolean }>({ at: first }).current;
  const [, redraw] = useState(0);
  const section = useRef<HTMLElement>(null);

  let at = questions.findIndex(({ id }) => id === shown.id);
  const advances = at < 0 && !!shown.answered;
  if (at < 0 && (shown.answered || shown.id === undefined)) at = Math.min(shown.at, questions.length - 1);
  const question = questions[at];
  if (question && question.id !== shown.id) Object.assign(shown, { id: question.id, answered: false });
  if (question) shown.at = at;
  // The button that had the focus is gone. The new question gets it, and not its button, which one more key would press.
  useEffect(() => {
    if (advances) section.current?.focus({ preventScroll: true });
  }, [question?.id]);
  if (!questions.length) return null;

  function noteAnswered({ id }: Question) {
    if (shown.id === id) shown.answered = true;
    redraw((count) => count + 1);
  }

  function moveTo(position: number) {
    Object.assign(shown, { id: undefined, at: position });
    changeAddress({ question: position || undefined });
    redraw((count) => count + 1);
  }

  return (
    <section ref={section} class="notice paused" aria-label="Open question" tabIndex={-1}>
      <header>
        <h3>Waiting for an answer</h3>
        {question && <span class="muted">{stepPathText(question.path)}</span>}
        {question?.until !== undefined && (
          <span>
            until {dateText(question.until)} ({fromNow(question.until)})
          </span>
        )}
        {question && questions.length > MOST_TO_PAGE_THROUGH && (
          <Select
            label="Question"
            value={String(at)}
            options={questions.map(({ prompt }, index) => [index, `${index + 1}. ${clip(prompt, 60)}`])}
            onChoose={(position) => moveTo(Number(position))}
          />
        )}
        {question && <Pager offset={at} total={questions.length} onMove={moveTo} />}
      </header>
      {question ? (
        <Asking key={question.id} {...{ run, refresh, question }} onSend={() => noteAnswered(question)} />
      ) : (
        <div class="buttons">
          <p>The question that you were reading has been answered elsewhere, or is no longer asked.</p>
          <button type="button" onClick={() => moveTo(shown.at)}>
            Show the next question
          </button>
        </div>
      )}
    </section>
  );
}

/** An approval's two longer answers get plain names, and its arguments are edited from those that were proposed. */
function approvalForm({ schema, data }: Question) {
  const named = ((schema as JsonSchema).anyOf ?? []).map((option) => {
    const { args, reason, allowed = {} } = option.properties ?? {};
    if (args)
      return {
        ...option,
        title: "Edit the arguments",
        properties: { allowed, args: { ...args, title: "Arguments" } },
        required: ["allowed", "args"],
      };
    return reason ? { ...option, title: "Deny with a reason" } : option;
  });
  const toEdit = { allowed: true, args: field(data, "args") as Json };
  return named.length ? { schema: { ...schema, anyOf: named }, toEdit } : { schema };
}

function Asking({ run, refresh, question, onSend }: NoticeProps & { question: Question; onSend: () => void }) {
  const resume = useAction("resume", onSend, refresh);
  return (
    <div class="asking">
      <div>
        <div class="text prompt">
          <LongText text={question.prompt} />
        </div>
        {question.data !== undefined && (
          <div class="card padded">
            <JsonTree value={question.data} />
          </div>
        )}
      </div>
      <div>
        <NeedsWorkflow run={run} to="answer" />
        {/* A question's id is made from its prompt and data, so the answer can reach nothing else. */}
        {isActionable(run) && (
          <AnswerForm
            {...(question.callId ? approvalForm(question) : { schema: question.schema })}
            keptAs={`${run.id} ${question.id}`}
            suggested={question.suggestion}
            sending={resume}
            onAnswer={(read) => resume.send(() => ({ id: run.id, answers: { [question.id]: read() } }))}
          />
        )}
      </div>
    </div>
  );
}
