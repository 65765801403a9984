// A card for each model call, tool call, question, failure and event of a step.
import type { Failure, Json } from "@loopwright/base";
import type { Activity, StepRow } from "../../views.ts";
import { linkWith } from "../address.ts";
import { duration, joinFacts, plural, stepPathText } from "../format.ts";
import { CutTag } from "../values/cut-tag.tsx";
import { JsonTree, Value } from "../values/json-tree.tsx";
import { Card, Part } from "./card.tsx";
import { ModelCallCard } from "./model-call.tsx";

export function ActivityCard({ item, row, depth }: { item: Activity; row: StepRow; depth: number }) {
  const where = stepPathText(item.path.slice(depth));
  const unfinished = (
    <p class="muted">{row.status === "running" && !item.stopped ? "Waiting…" : "It did not finish."}</p>
  );
  switch (item.kind) {
    case "model":
      return <ModelCallCard call={item} where={where} unfinished={unfinished} />;
    case "tool": {
      const { call, outcome, cut } = item;
      return (
        <Card
          kind="tool"
          title={call.tool}
          tags={<CutTag cut={cut} />}
          facts={joinFacts(where, call.capability, outcome && duration(outcome.ms))}
        >
          <Part label="arguments">
            <JsonTree value={call.args} />
          </Part>
          <Part label={outcome?.error === undefined ? "result" : "error"} tone={outcome?.error ? "failed" : "reply"}>
            {outcome ? <Value value={outcome.error ?? outcome.result ?? null} unseen={cut?.unseen} /> : unfinished}
          </Part>
        </Card>
      );
    }
    case "question":
      return (
        <Card kind="question" title={item.question.name} facts={where}>
          <Part label="asked">
            <Value value={item.question.prompt} />
            {item.question.data !== undefined && <JsonTree value={item.question.data} />}
          </Part>
          <Part label="answer" tone="reply">
            {item.answer === undefined ? <p class="muted">Not answered.</p> : <JsonTree value={item.answer} />}
          </Part>
        </Card>
      );
    case "failure":
      return <FailureCard {...item} where={where} />;
    case "wait":
      return (
        <Card kind="wait" title={item.name}>
          <div class="padded">
            {item.outcome}
            {item.body !== undefined && <JsonTree value={item.body} />}
          </div>
        </Card>
      );
    case "grounded": {
      const { quoted, rejected, unsure, index } = item;
      const tags = (
        <>
          {rejected > 0 && <span class="tag failed">{rejected} rejected</span>}
          {unsure > 0 && <span class="tag repaired">{unsure} unsure</span>}
        </>
      );
      return (
        <Card kind="answer" title={plural(quoted, "quoted value")} tags={tags} facts={where}>
          <p class="padded">
            <a href={linkWith({ row: row.id, view: "source", answer: index, follow: undefined })}>
              Check the answer against its source
            </a>
          </p>
        </Card>
      );
    }
    case "event":
      return (
        <Card kind="event" title={item.type} facts={where}>
          <div class="padded">
            <JsonTree value={item.fields} />
          </div>
        </Card>
      );
  }
}

export function FailureCard(props: { title: string; error: Failure; input?: Json | undefined; where?: string }) {
  const { title, error, input, where = "" } = props;
  return (
    <Card kind="error" title={title} facts={where}>
      <Part label={error.code} tone="failed">
        <Value value={error.message} />
      </Part>
      {input !== undefined && (
        <Part label="its input">
          <Value value={input} />
        </Part>
      )}
    </Card>
  );
}
