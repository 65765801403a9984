// One message of a conversation, with its tool calls. A long value is loaded whole only when it is unfolded.
import type { Json } from "@loopwright/base";
import { useState } from "preact/hooks";
import type { Excerpt, MessageView, ToolCallView } from "../../views.ts";
import { linkWith } from "../address.ts";
import { duration, joinFacts, usageText } from "../format.ts";
import { useLoaded } from "../requests.ts";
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

export function ConversationEntry({ entry, query, live }: { entry: MessageView; query: Query; live: boolean }) {
  const { index, role, text, images, calls, row, usage } = entry;
  return (
    <article class={`message ${role}`} aria-label={`${role} message`}>
      <header>
        <h5>{role}</h5>
        {!!usage?.cacheHits && <span class="tag done">cache hit</span>}
        <small class="muted">{usage && usageText(usage)}</small>
        {row !== undefined && <a href={stepLink(row)}>prompt</a>}
      </header>
      {text.length > 0 && <Folded excerpt={text} query={{ ...query, entry: index, part: "text" }} />}
      <Images urls={images} />
      {calls.map((call, at) => (
        <ToolCallCard key={at} call={call} query={{ ...query, entry: index, call: at }} live={live} />
      ))}
    </article>
  );
}

function ToolCallCard({ call, query, live }: { call: ToolCallView; query: Query; live: boolean }) {
  const { tool, args, result, failed, cut, approval, images, ms, row } = call;
  const isWaiting = approval === "waiting for approval";
  const status = failed ? "failed" : result ? "done" : isWaiting ? "paused" : live ? "running" : "aborted";
  return (
    <div class="card call">
      <header>
        <StatusIcon status={status} />
        <strong class="code">{tool}</strong>
        {approval && <span class="tag question">{approval}</span>}
        <CutTag cut={cut} />
        <span class="muted facts">{joinFacts(ms !== undefined && duration(ms))}</span>
        {row !== undefined && <a href={stepLink(row)}>step</a>}
      </header>
      <div class="arguments code">
        <Folded excerpt={args} query={{ ...query, part: "args" }} />
      </div>
      {result && (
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
