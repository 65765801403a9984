// The library's own events, said in words: why an answer passed, who answered, what left the context, and downloads.
import type { Activity, ContextCut } from "../../views.ts";
import { confidenceText, formatNumber, joinFacts, plural } from "../format.ts";
import { Value } from "../values/json-tree.tsx";
import { Card, Part } from "./card.tsx";

type Of<Kind> = { item: Extract<Activity, { kind: Kind }>; where: string };

const OUTCOMES = { passed: "Passed by itself", unsure: "Needs a person", spot_check: "Spot check" };

function reasonsOf({
  outcome,
  answer,
  confidence,
  cutoff,
  accuracy,
  reasons,
}: Of<"review">["item"]): readonly string[] {
  if (outcome === "unsure" && reasons.length > 0) return reasons;
  if (answer === undefined) return ["The model gave no usable answer."];
  if (accuracy === undefined) return [outcome === "passed" ? "It has no doubts." : "Every answer is checked."];
  const promise = `${+(accuracy * 100).toFixed(3)}% right`;
  const needed = `An answer needs a confidence of ${cutoff} for those that pass to be ${promise}`;
  if (outcome === "spot_check") return ["It was sure enough to pass, and was picked at random to be checked."];
  if (outcome === "unsure")
    return [
      cutoff === undefined
        ? `The checked answers do not show yet that any would be ${promise}.`
        : `${needed}, and this one has less.`,
    ];
  const isSureEnough = cutoff !== undefined && (confidence ?? 0) >= cutoff - 1e-5;
  return [isSureEnough ? `${needed}, and this one has that.` : "A person has already checked this very case."];
}

export function ReviewCard({ item, where }: Of<"review">) {
  return (
    <Card kind="review" title={OUTCOMES[item.outcome]} facts={joinFacts(where, confidenceText(item.confidence))}>
      <Part label="why">
        {reasonsOf(item).map((reason) => (
          <p key={reason}>{reason}</p>
        ))}
      </Part>
      {item.answer !== undefined && (
        <Part label="answer" tone="reply">
          <Value value={item.answer} />
        </Part>
      )}
    </Card>
  );
}

export function CascadeCard({ item: { model, answered, reason }, where }: Of<"cascade">) {
  const why = reason === "unsure" ? "It was not sure enough" : `It failed (${reason})`;
  return (
    <Card kind="cascade" title={model} facts={where}>
      <p class="padded">{answered ? "Its answer stands." : `${why}, so the next model was asked.`}</p>
    </Card>
  );
}

export function cutText({ messages, results, clipped, files, refused }: ContextCut): string {
  const sentences = [
    refused && "The provider refused the larger request.",
    messages && `${plural(messages, "message")} gave way to a summary.`,
    results && `${plural(results, "tool result")} gave way to a note.`,
    clipped && `${plural(clipped, "tool result was", "tool results were")} sent only in part.`,
    files && `The files of ${plural(files, "earlier message")} were left out.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

export function ContextCard({ item: { cut, summary }, where }: Of<"context">) {
  const { fromTokens, toTokens = 0, contextTokens } = cut;
  const room = contextTokens ? `, of ${formatNumber(contextTokens)}` : "";
  const size = fromTokens && `${formatNumber(fromTokens)} → ${formatNumber(toTokens)} tokens${room}`;
  return (
    <Card kind="context" title="The request was made smaller" facts={joinFacts(where, size)}>
      <p class="padded">{cutText(cut)}</p>
      {summary !== undefined && (
        <Part label="summary" tone="reply">
          <Value value={summary} />
        </Part>
      )}
    </Card>
  );
}

const megabytes = (bytes: number) => formatNumber(Math.round(bytes / 1e5) / 10);

export function Download({ done, total }: { done: number; total: number }) {
  return (
    <p class="download">
      <progress aria-label="Download" value={done} max={total} />
      {done < total ? `${megabytes(done)} of ${megabytes(total)} MB` : `${megabytes(total)} MB`}
    </p>
  );
}

export function DownloadCard({ item, where }: Of<"download">) {
  return (
    <Card kind="download" title={item.model} facts={where}>
      <div class="padded">
        <Download {...item} />
      </div>
    </Card>
  );
}
