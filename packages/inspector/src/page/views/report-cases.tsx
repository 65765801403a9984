// The cases of a report: those that are wrong, and those that got better or worse. Each links to its runs.

import type { Json } from "@loopwright/base";
import type { CaseRun, ChangedCaseView, WrongCase } from "../../report-views.ts";
import { linkTo } from "../address.ts";
import { confidenceText, cost, joinFacts } from "../format.ts";
import { Part } from "../step/card.tsx";
import { JsonTree, Value } from "../values/json-tree.tsx";
import { Headings } from "../widgets.tsx";

const scoreText = (score: number) => +score.toFixed(2);

function RunLink({ run: { runId, isStored } }: { run: CaseRun }) {
  if (isStored) return <a href={linkTo({ run: runId })}>Open its run</a>;
  return <span class="muted">{runId ? "its run is not in this store" : "its run was not stored"}</span>;
}

export const Answer = ({ value }: { value: Json | undefined }) =>
  value === null || value === undefined ? <span class="muted">nothing</span> : <Value value={value} />;

export function WrongCaseCard({ result }: { result: WrongCase }) {
  const { line, input, score, wrong, reason, error, usage, confidence } = result;
  return (
    <article class="card" aria-label={`Case ${line}`}>
      <header>
        <strong>Case {line}</strong>
        <span class="muted facts">
          {joinFacts(`score ${scoreText(score)}`, confidenceText(confidence), cost(usage))}
        </span>
        <RunLink run={result} />
      </header>
      <Part label="input">
        <JsonTree value={input} />
      </Part>
      {error && (
        <Part label={error.code} tone="failed">
          <Value value={error.message} />
        </Part>
      )}
      {reason && (
        <Part label="reason for the score">
          <Value value={reason} />
        </Part>
      )}
      {!error &&
        wrong.map(({ path, expected, got }) => (
          <div key={path} class="beside">
            <Part label="expected" tone="reply">
              <JsonTree value={{ [path]: expected }} />
            </Part>
            <Part label="got" tone="failed">
              <JsonTree value={{ [path]: got }} />
            </Part>
          </div>
        ))}
    </article>
  );
}

/** `titles` name the variant before and the one after. */
export function ChangedCaseCard({ change, titles }: { change: ChangedCaseView; titles: [string, string] }) {
  const { line, input, values, before, after } = change;
  return (
    <article class="card" aria-label={`Case ${line}`}>
      <header>
        <strong>Case {line}</strong>
        <span class="muted facts">{`score ${scoreText(before.score)} → ${scoreText(after.score)}`}</span>
      </header>
      <Part label="input">
        <JsonTree value={input} />
      </Part>
      <table class="answers">
        <Headings titles={["Value", "Expected", ...titles]} />
        <tbody>
          {values.map(({ path, expected, ...answers }) => (
            <tr key={path}>
              <th scope="row" class="code">
                {path}
              </th>
              <td>{expected !== undefined && <Answer value={expected} />}</td>
              {[answers.before, answers.after].map(({ value, isWrong }, index) => (
                <td key={index} class={isWrong ? "wrong" : ""}>
                  {isWrong && (
                    <span role="img" aria-label="wrong">
                      ✗
                    </span>
                  )}
                  <Answer value={value} />
                </td>
              ))}
            </tr>
          ))}
          <tr>
            <td colSpan={2} />
            {[before, after].map((side, index) => (
              <td key={index}>
                {side.note && <Value value={side.note} />}
                <RunLink run={side} />
              </td>
            ))}
          </tr>
        </tbody>
      </table>
    </article>
  );
}
