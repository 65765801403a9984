// How one step differs between two runs.
import { useState } from "preact/hooks";
import type { ChangeView, Page, StepComparison, StepPair } from "../../views.ts";
import { stepPathText } from "../format.ts";
import { useLoaded } from "../requests.ts";
import { Card, Part } from "../step/card.tsx";
import { ChangeCard, DiffText } from "../values/diff.tsx";
import { Paged, type Paging, Pending } from "../widgets.tsx";

export function StepDifferences({ id, other, pair: { left, right } }: { id: string; other: string; pair: StepPair }) {
  const [offsets, setOffsets] = useState({ calls: 0, state: 0 });
  const loaded = useLoaded<StepComparison>("compare/steps", {
    id,
    with: other,
    left: left?.id,
    right: right?.id,
    ...offsets,
  });
  const comparison = loaded.latest;
  if (!comparison) return <Pending of={loaded} />;
  const { calls, state } = comparison;
  const isStart = left?.id === 0 || right?.id === 0;
  const title = isStart
    ? "State to start from"
    : left && right
      ? "State after this step"
      : `What only ${left ? "A" : "B"} changed here`;
  return (
    <>
      {calls.total > 0 && <h4 aria-level={3}>Model calls that differ</h4>}
      <Paged page={calls} offset={offsets.calls} onMove={(calls) => setOffsets({ ...offsets, calls })}>
        {({ path, parts }, at) => (
          <Card key={offsets.calls + at} kind="model" title={stepPathText(path)}>
            {parts.map(({ name, diff }) => (
              <Part key={name} label={name}>
                <DiffText diff={diff} />
              </Part>
            ))}
          </Card>
        )}
      </Paged>
      <StateDifferences
        title={title}
        page={state}
        offset={offsets.state}
        onMove={(state) => setOffsets({ ...offsets, state })}
      />
    </>
  );
}

export function StateDifferences({ title, ...paging }: Paging & { title: string; page: Page<ChangeView> }) {
  return (
    <>
      <h4 aria-level={3}>{title}</h4>
      {paging.page.total === 0 && <p class="muted">There is no difference.</p>}
      <Paged {...paging}>
        {(change) => <ChangeCard key={JSON.stringify(change.path)} change={change} showOp={false} />}
      </Paged>
    </>
  );
}
