import { formatCost } from "@loopwright/base";
import type { RunView } from "../../views.ts";
import { CancelButton } from "../actions/cancel.tsx";
import { linkTo } from "../address.ts";
import { cost, dateText, duration, formatNumber, joinFacts, plural } from "../format.ts";

export function Heading({ run, refresh }: { run: RunView; refresh: () => Promise<void> }) {
  const { id, usage, limits, forkedFrom, follows, nextTurn, unpriced } = run;
  const caps = Object.entries(limits?.budget ?? {}).filter(([, cap]) => Number.isFinite(cap));
  const budget = caps.map(([counter, cap]) =>
    counter === "costUsd" ? formatCost(cap) : `${formatNumber(cap)} ${counter}`,
  );
  const labels = Object.entries(run.labels ?? {}).map(([name, value]) => `${name} ${value}`);
  // Each figure has its place from the start, so that the heading does not grow while the run does.
  const figures = [
    ["Steps", formatNumber(run.steps)],
    ["Time in steps", duration(run.workedMs)],
    [
      "Model calls",
      joinFacts(
        usage.requests && formatNumber(usage.requests),
        usage.cacheHits && `${formatNumber(usage.cacheHits)} cached`,
      ),
    ],
    ["Tokens", usage.totalTokens && formatNumber(usage.totalTokens)],
    ["Cost", cost({ ...usage, unpriced }), unpriced ? `${plural(unpriced, "call")} had no known price` : undefined],
  ] as const;
  return (
    <header class="heading">
      <div>
        <h2>
          {run.workflow}{" "}
          <span class={`tag ${run.status}`} role="status">
            {run.status}
          </span>
          {run.isOutOfSteps && <span class="tag failed">ran out of steps</span>}
          <a class="button" href={linkTo({ run: id, view: "compare" })}>
            Compare…
          </a>
          <CancelButton run={run} refresh={refresh} />
        </h2>
        <p class="muted">
          <code>{id}</code> ·{" "}
          {joinFacts(
            dateText(run.createdAt),
            run.user && `user ${run.user}`,
            ...labels,
            budget.length && `budget ${budget.join(", ")}`,
          )}
          {forkedFrom && (
            <>
              {" · forked from "}
              <a href={linkTo({ run: forkedFrom.id })}>{forkedFrom.id}</a> after {plural(forkedFrom.after, "step")}
              {" · "}
              <a href={linkTo({ run: forkedFrom.id, view: "compare", with: id })}>compare with it</a>
            </>
          )}
          {follows && (
            <>
              {" "}
              · <a href={linkTo({ run: follows })}>previous turn</a>
            </>
          )}
          {nextTurn && (
            <>
              {" "}
              · <a href={linkTo({ run: nextTurn })}>next turn</a>
            </>
          )}
        </p>
      </div>
      <dl>
        {figures.map(([name, value, note]) => (
          <div key={name} title={note}>
            <dt>{name}</dt>
            <dd>{value || "–"}</dd>
          </div>
        ))}
      </dl>
    </header>
  );
}
