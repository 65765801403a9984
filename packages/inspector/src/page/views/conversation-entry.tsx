// One message of a conversation, with its tool calls. A long value is loaded whole only when it is unfolded.
import type { Json } from "@loopwright/base";
import { useState } from "preact/hooks";
import type { Excerpt, MessageView, ToolCallView } from "../../views.ts";
import { linkWith } from "../address.ts";
import { duration, joinFacts, usageText } from "../format.ts";
import { useLoaded } from "../requests.ts";
import { cutText } from "../step/explanations.tsx";
import { FoldedFound } from "../step/found.tsx";
import { CutTag } from "../values/cut-tag.tsx";
import { findAll, overlaps, type Range } from "../values/find.ts";
import { Images } from "../values/image.tsx";
import { FoldButton } from "../values/long-text.tsx";
import { Marked } from "../values/marked.tsx";
import { ValueViewer } from "../values/value-viewer.tsx";
import { Pending, StatusIcon } from "../widgets.tsx";

/** Names a conversation, or with the optional fields one value in it. */
type Query = { id: string; agent: number; search: string; entry?: number; call?: number; part?: string };

const stepLink = (row: number) => linkWith({ row, view: "activity", follow: undefined });

interface Props {
  query: Query;
  live: boolean;
  /** A result that is longer than this has left the model's context. */
  longestSent: number;
}

export function ConversationEntry({ entry, query, live, longestSent }: Props & { entry: MessageView }) {
  const { index, role, text, images, calls, row, usage, recalled, citations, cuts } = entry;
  return (
    <article class={`message ${role}`} aria-label={`${role} message`}>
      <header>
        <p class="overline">{role}</p>
        {!!usage?.cacheHits && <span class="tag done">cache hit</span>}
        <small class="muted">{usage && usageText(usage)}</small>
        {row !== undefined && <a href={stepLink(row)}>prompt</a>}
      </header>
      {cuts.map((cut, at) => (
        <p key={at} class="muted">
          <span class="tag repaired">context cut</span> {cutText(cut)}
        </p>
      ))}
      {recalled?.map((found, at) => (
        <FoldedFound key={at} lead="It was shown" found={found} />
      ))}
      {text.length > 0 && <Folded excerpt={text} query={{ ...query, entry: index, part: "text" }} />}
      <Images urls={images} />
      {citations &&
        (citations.items.length > 0 ? (
          <FoldedFound found={citations} open />
        ) : (
          <small class="muted">It quotes no passage.</small>
        ))}
      {calls.map((call, at) => (
        <ToolCallCard key={at} call={call} query={{ ...query, entry: index, call: at }} {...{ live, longestSent }} />
      ))}
    </article>
  );
}

function ToolCallCard({ call, query, live, longestSent }: Props & { call: ToolCallView }) {
  const { tool, args, proposed, edited, passages, result, failed, cut, approval, images, ms, row } = call;
  // Matches and cuts are marked in the text as it was sent.
  const showsPassages = passages && !query.search && !cut;
  const isWaiting = approval === "waiting for approval";
  const status = failed ? "failed" : result ? "done" : isWaiting ? "paused" : live ? "running" : "aborted";
  return (
    <div class="card call">
      <header>
        <StatusIcon status={status} />
        <strong class="code">{tool}</strong>
        {edited && <span class="tag question">edited</span>}
        {approval && <span class="tag question">{approval}</span>}
        {result && result.length > longestSent && <span class="tag aborted">result no longer sent</span>}
        <CutTag cut={cut} />
        <span class="muted facts">{joinFacts(ms !== undefined && duration(ms))}</span>
        {row !== undefined && <a href={stepLink(row)}>step</a>}
      </header>
      <div class="arguments code">
        <Folded excerpt={args} query={{ ...query, part: "args" }} />
        {proposed && (
          <div class="proposed">
            <small>The model asked for</small>
            <Folded excerpt={proposed} query={{ ...query, part: "proposed" }} />
          </div>
        )}
      </div>
      {showsPassages && (
        <div class="part reply">
          <FoldedFound lead="Found" found={passages} />
        </div>
      )}
      {result && !showsPassages && (
        <div class={`part code ${failed ? "failed" : "reply"}`}>
          <Folded excerpt={result} query={{ ...query, part: "result" }} unseen={cut?.unseen} />
        </div>
      )}
      <Images urls={images} />
    </div>
  );
}

function Folded({
  excerpt: { text, from, length },
  query,
  unseen,
}: {
  excerpt: Excerpt;
  query: Query;
  unseen?: Range | undefined;
}) {
  const [open, setOpen] = useState(false);
  const marks = findAll(text, query.search).map((match) => ({ ...match, class: "match" }));
  const unseenHere = unseen && { start: unseen.start - from, end: unseen.end - from, class: "unseen" };
  const isWhole = text.length === length;
  return (
    <div class="text">
      {!open && overlaps(marks[0], unseenHere) && <p class="unseen-note">The model did not see this match.</p>}
      {!open && (
        <span class={isWhole || marks.length ? "" : "clamped"}>
          {from > 0 && "…"}
          <Marked text={text} marks={unseenHere ? [unseenHere, ...marks] : marks} />
          {from + text.length < length && "… "}
        </span>
      )}
      {!isWhole && <FoldButton open={open} length={length} onToggle={setOpen} />}
      {open && <WholeValue query={query} unseen={unseen} />}
    </div>
  );
}

function WholeValue({ query: { search, ...query }, unseen }: { query: Query; unseen: Range | undefined }) {
  const loaded = useLoaded<Json>("conversation/value", query);
  const { value } = loaded;
  if (value === undefined) return <Pending of={loaded} />;
  return (
    <ValueViewer value={value} unseen={unseen} label={query.part === "result" ? "result" : "text"} search={search} />
  );
}
