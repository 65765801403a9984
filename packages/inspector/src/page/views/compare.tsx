// Two runs side by side: their figures, where their paths part, and their steps lined up.

import { formatCost } from "@loopwright/base";
import { useState } from "preact/hooks";
import type { ComparedRun, Comparison, RunView, StepPair, StepRow } from "../../views.ts";
import { linkTo } from "../address.ts";
import { cost, duration, formatNumber, plural } from "../format.ts";
import { useLoaded } from "../requests.ts";
import { Empty, moveFocus, Paged, Pending, StatusIcon } from "../widgets.tsx";
import { StateDifferences, StepDifferences } from "./compare-step.tsx";

export function Compare({ run, other }: { run: RunView; other: string | undefined }) {
  if (other !== undefined) return <SideBySide run={run} other={other} />;
  return (
    <Empty title="Choose a run in the list">
      It will be shown beside this one. <a href={linkTo({ run: run.id })}>Back to the run</a>
    </Empty>
  );
}

const keyOf = ({ left, right }: StepPair) => `${left?.id} ${right?.id}`;

const isForkPoint = (line: StepPair | { same: number }) =>
  "differs" in line && (line.left?.id === 0) !== (line.right?.id === 0);

function SideBySide({ run, other }: { run: RunView; other: string }) {
  const [offsets, setOffsets] = useState({ lines: 0, state: 0 });
  const [picked, choose] = useState<StepPair | "end">();
  // A comparison is a snapshot: it is not refreshed while it is being read.
  const loaded = useLoaded<Comparison>("compare", { id: run.id, with: other, ...offsets });
  const comparison = loaded.latest;
  if (!comparison) return <Pending of={loaded} />;
  const { left, right, parting, lines, state } = comparison;
  const chosen =
    picked ?? lines.items.find((line): line is StepPair => "differs" in line && line.differs.length > 0) ?? "end";
  const isChosen = (pair: StepPair) => chosen !== "end" && keyOf(pair) === keyOf(chosen);
  const isLive = [left, right].some(({ status }) => status === "running");

  return (
    <div class="panes compare">
      <section class="overview" aria-label="Both runs">
        <Figures left={left} right={right} />
        <p class="parting">
          {parting
            ? `Their paths part ${parting.after ? `after step ${parting.after.step} of A, ${parting.after.name}` : "at the start"}: A goes to ${parting.left}, and B to ${parting.right}.`
            : `They take the same path${left.status === "done" && right.status === "done" ? "" : ", as far as both have got"}.`}{" "}
          {lines.items.some(isForkPoint) && <span class="muted">A fork's figures leave out the steps before it. </span>}
          {isLive && (
            <button type="button" class="link" onClick={loaded.reload}>
              Refresh
            </button>
          )}
        </p>
        {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot scroll as a flex item */}
        <div
          class="pairs"
          role="group"
          aria-label="Steps side by side"
          onKeyDown={(event) => moveFocus(event)?.closest<HTMLElement>(".pair")?.click()}
        >
          <Paged page={lines} offset={offsets.lines} onMove={(lines) => setOffsets({ ...offsets, lines })}>
            {(line, at) =>
              "same" in line ? (
                <p key={at} class="muted">
                  {plural(line.same, "step")} {line.beforeFork ? "before the fork" : "with no difference"}
                </p>
              ) : (
                <button
                  type="button"
                  key={keyOf(line)}
                  class="pair"
                  aria-pressed={isChosen(line)}
                  tabIndex={isChosen(line) ? 0 : -1}
                  onClick={() => choose(line)}
                >
                  <Side row={line.left} />
                  <Side row={line.right} />
                  {line.left && line.right && line.differs.length > 0 && (
                    <span class="differs">
                      {line.differs.map((name) => (
                        <small key={name} class="tag repaired">
                          {name}
                        </small>
                      ))}
                    </span>
                  )}
                </button>
              )
            }
          </Paged>
          <button type="button" class="pair" aria-pressed={chosen === "end"} onClick={() => choose("end")}>
            <strong>Final state</strong>
            <span class="muted">{plural(state.total, "difference")}</span>
          </button>
        </div>
      </section>
      <section class="content" aria-label="Differences">
        <p class="muted">
          <del>Only in A</del> <ins>Only in B</ins>
        </p>
        {chosen === "end" ? (
          <StateDifferences
            title="Final state"
            page={state}
            offset={offsets.state}
            onMove={(state) => setOffsets({ ...offsets, state })}
          />
        ) : (
          <StepDifferences key={keyOf(chosen)} id={left.id} other={right.id} pair={chosen} />
        )}
      </section>
    </div>
  );
}

function Side({ row }: { row: StepRow | undefined }) {
  if (!row) return <small class="muted">no such step</small>;
  return (
    <span class="side-step">
      <span class="ordinal">{row.id > 0 && row.step}</span>
      <StatusIcon status={row.status} />
      <span class="name">{row.name}</span>
      <small class="muted">{cost(row)}</small>
    </span>
  );
}

const FIGURES: [name: string, read: (run: ComparedRun) => number | undefined, show: (value: number) => string][] = [
  ["Steps", (run) => run.steps, formatNumber],
  ["Time in steps", (run) => Math.round(run.workedMs), duration],
  ["Model calls", (run) => run.usage.requests, formatNumber],
  ["Cache hits", (run) => run.usage.cacheHits, formatNumber],
  ["Tokens", (run) => run.usage.totalTokens, formatNumber],
  ["Cost", (run) => run.usage.costUsd, formatCost],
];

function Figures({ left, right }: { left: ComparedRun; right: ComparedRun }) {
  return (
    <table>
      <thead>
        <tr>
          <td />
          {[left, right].map((run, at) => (
            <th key={at} scope="col">
              {at ? "B" : "A"}{" "}
              <span class={`tag ${run.status}`} title={run.error?.message}>
                {run.status}
              </span>
              <a href={linkTo({ run: run.id })} title={run.id}>
                {run.id}
              </a>
            </th>
          ))}
          <th scope="col">B − A</th>
        </tr>
      </thead>
      <tbody>
        {FIGURES.map(([name, read, show]) => {
          const [a, b] = [read(left), read(right)];
          const change =
            a === undefined || b === undefined || a === b ? "" : `${b > a ? "+" : "−"}${show(Math.abs(b - a))}`;
          return (
            (a ?? b) !== undefined && (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>{a === undefined ? "–" : show(a)}</td>
                <td>{b === undefined ? "–" : show(b)}</td>
                <td>{change}</td>
              </tr>
            )
          );
        })}
      </tbody>
    </table>
  );
}
