// A card for each model call, tool call, question, failure and event of a step.
import { type Failure, isEqual, type Json } from "@loopwright/base";
import type { Activity, StepRow } from "../../views.ts";
import { linkWith } from "../address.ts";
import { confidenceText, duration, joinFacts, pathText, plural, stepPathText } from "../format.ts";
import { CutTag } from "../values/cut-tag.tsx";
import { JsonTree, Value } from "../values/json-tree.tsx";
import { Card, Part } from "./card.tsx";
import { CascadeCard, ContextCard, DownloadCard, ReviewCard } from "./explanations.tsx";
import { countOf, FoundItems } from "./found.tsx";
import { ModelCallCard } from "./model-call.tsx";

const MOST_DOUBTS = 5;

export function ActivityCard({ item, row, depth }: { item: Activity; row: StepRow; depth: number }) {
  const where = stepPathText(item.path.slice(depth));
  const unfinished = (
    <p class="muted">{row.status === "running" && !item.stopped ? "Waiting…" : "It did not finish."}</p>
  );
  switch (item.kind) {
    case "model":
      return <ModelCallCard call={item} where={where} unfinished={unfinished} />;
    case "tool": {
      const { call, outcome, cut, edited } = item;
      return (
        <Card
          kind="tool"
          title={call.tool}
          tags={
            <>
              {edited && <span class="tag question">edited</span>}
              {outcome?.denied && <span class="tag question">denied</span>}
              <CutTag cut={cut} />
            </>
          }
          facts={joinFacts(where, call.capability, outcome && duration(outcome.ms))}
        >
          <div class="beside">
            <Part label={edited ? "arguments, as edited" : "arguments"}>
              <JsonTree value={call.args} />
            </Part>
            {edited?.from !== undefined && (
              <Part label="the model asked for">
                <JsonTree value={edited.from} />
              </Part>
            )}
          </div>
          <Part label={outcome?.error === undefined ? "result" : "error"} tone={outcome?.error ? "failed" : "reply"}>
            {outcome ? <Value value={outcome.error ?? outcome.result ?? null} unseen={cut?.unseen} /> : unfinished}
          </Part>
        </Card>
      );
    }
    case "question": {
      const { suggestion } = item.question;
      const isCorrected = suggestion !== undefined && item.answer !== undefined && !isEqual(suggestion, item.answer);
      const tags = isCorrected && <span class="tag repaired">corrected</span>;
      return (
        <Card kind="question" title={item.question.name} tags={tags} facts={where}>
          <Part label="asked">
            <Value value={item.question.prompt} />
            {item.question.data !== undefined && <JsonTree value={item.question.data} />}
          </Part>
          <div class="beside">
            {isCorrected && (
              <Part label="suggested">
                <JsonTree value={suggestion} />
              </Part>
            )}
            <Part label="answer" tone="reply">
              {item.answer === undefined ? <p class="muted">Not answered.</p> : <JsonTree value={item.answer} />}
            </Part>
          </div>
        </Card>
      );
    }
    case "review":
      return <ReviewCard item={item} where={where} />;
    case "cascade":
      return <CascadeCard item={item} where={where} />;
    case "context":
      return <ContextCard item={item} where={where} />;
    case "download":
      return <DownloadCard item={item} where={where} />;
    case "found":
      return (
        <Card kind={item.found.kind === "citation" ? "cited" : "recalled"} title={countOf(item.found)} facts={where}>
          {item.found.items.length > 0 && <FoundItems found={item.found} />}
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
      const { quoted, doubts, confidence, settled, index } = item;
      const tags = (
        <>
          {doubts.length > 0 && (
            <span class={`tag ${settled ? "aborted" : "repaired"}`}>{plural(doubts.length, "doubt")}</span>
          )}
          {settled && <span class="tag aborted">{settled.by === "person" ? "checked by a person" : "not used"}</span>}
        </>
      );
      return (
        <Card
          kind="answer"
          title={plural(quoted, "quoted value")}
          tags={tags}
          facts={joinFacts(where, confidenceText(confidence))}
        >
          <div class="padded">
            {doubts.slice(0, MOST_DOUBTS).map(({ path, reason }, at) => (
              <p key={at}>
                {path.length > 0 && <code>{pathText(path)}: </code>}
                {reason}
              </p>
            ))}
            {doubts.length > MOST_DOUBTS && <p class="muted">And {doubts.length - MOST_DOUBTS} more.</p>}
            <a href={linkWith({ row: row.id, view: "source", answer: index, follow: undefined })}>
              Check the answer against its source
            </a>
          </div>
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
