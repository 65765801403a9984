// A run that failed, crashed or was aborted, and the form that resumes it.
import type { JsonObject, JsonSchema } from "@loopwright/base";
import type { RunView } from "../../views.ts";
import { linkWith } from "../address.ts";
import { fieldOf } from "../form/fields.ts";
import { SchemaForm } from "../form/schema-form.tsx";
import { stepPathText } from "../format.ts";
import { FormError, useAction } from "../requests.ts";
import { pathAt, rowToOpen } from "../run/rows.ts";
import { LongText } from "../values/long-text.tsx";
import { isActionable, NeedsWorkflow, type NoticeProps } from "./notice.tsx";

const CRASHED = "The process that ran it stopped without ending it. The finished steps are kept.";

const LIMIT_NAMES = new Map([["costUsd", "Budget in US dollars"]]);

/** The limits that the run has reached: what it has used of each, and the limit if the store has it. */
function limitsReached({ error, limits, usage, steps, rows }: RunView) {
  const reached = Object.entries(limits?.budget ?? {})
    .map(([name, cap]) => ({ name, cap: cap as number | undefined, used: usage[name] ?? 0 }))
    .filter(({ cap, used }) => used > (cap ?? Infinity));
  // A run of store format 1 has no stored budget, but its error names the counter.
  const named =
    error?.code === "budget_exceeded" &&
    !limits?.budget &&
    Object.keys(usage).find((name) => error.message.includes(` ${name}, past`));
  if (named) reached.push({ name: named, cap: undefined, used: usage[named] ?? 0 });
  // A step that failed met the limit of an agent or a nested workflow, which a resume cannot raise.
  const last = rows.findLast(({ depth }) => depth === 0);
  if (error?.code === "step_limit" && last?.next !== undefined)
    reached.push({ name: "maxSteps", cap: limits?.maxSteps ?? undefined, used: steps });
  return reached;
}

export function Stopped({ run, refresh }: NoticeProps) {
  const resume = useAction("resume", () => {}, refresh);
  const reached = limitsReached(run);
  const schemas = reached.map(({ name, cap, used }): [string, JsonSchema] => {
    const description = `a higher limit: it has used ${+used.toPrecision(6)}${cap ? ` of ${cap}` : ""}`;
    // Steps cost nothing by themselves, so only their limit has a default. Money is always typed.
    return [
      name,
      { type: "number", description, title: LIMIT_NAMES.get(name), ...(name === "maxSteps" && { default: used * 2 }) },
    ];
  });
  const required = reached.map(({ name }) => name).filter((name) => name !== "maxSteps");

  function requestOf(given: JsonObject) {
    const issues = reached
      .filter(({ name, used }) => Number(given[name] ?? Infinity) <= used)
      .map(({ name, used }) => ({
        path: [name],
        message: `It must be more than the ${+used.toPrecision(6)} used so far.`,
      }));
    if (issues.length) throw new FormError("A limit is too low.", issues);
    const { maxSteps = reached.some(({ name }) => name === "maxSteps") ? run.steps * 2 : undefined, ...budget } = given;
    return { id: run.id, seen: run.tag, maxSteps, budget };
  }

  const failedRow = rowToOpen(run.rows);
  const where = failedRow?.status === "failed" && stepPathText(pathAt(run.rows, run.rows.lastIndexOf(failedRow)));
  return (
    <section class={`notice ${run.status}`} aria-label="Why it stopped">
      <div class="asking">
        <div>
          <header>
            <h3>{run.status === "aborted" ? "The run was aborted" : `The run ${run.status}`}</h3>
            {where && <a href={linkWith({ row: failedRow.id, view: undefined, follow: undefined })}>in {where}</a>}
            {run.error && <code class="muted">{run.error.code}</code>}
          </header>
          <div class="text">
            <LongText text={run.status === "crashed" ? CRASHED : (run.error?.message ?? "")} limit={400} />
          </div>
        </div>
        <div>
          <NeedsWorkflow run={run} to="resume" />
          {isActionable(run) && (
            <SchemaForm
              field={fieldOf({ properties: Object.fromEntries(schemas), required })}
              keptAs={`${run.id} limits`}
              label=""
              submit="Resume"
              sending={resume}
              onSubmit={(read) => resume.send(() => requestOf(read() as JsonObject))}
            />
          )}
        </div>
      </div>
    </section>
  );
}
