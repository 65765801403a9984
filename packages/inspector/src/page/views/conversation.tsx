// An agent's run as a conversation, with each tool call beside its result.
import { Fragment } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Conversation, RunView } from "../../views.ts";
import { formatNumber, plural } from "../format.ts";
import { request, useLoaded } from "../requests.ts";
import { Download } from "../step/explanations.tsx";
import { LongText } from "../values/long-text.tsx";
import { Empty, Pending, SearchBox } from "../widgets.tsx";
import { ConversationEntry } from "./conversation-entry.tsx";

const MORE_AT_A_TIME = 200;

export function ConversationView({ run, agent, following }: { run: RunView; agent: number; following: boolean }) {
  const [{ search, from }, setRange] = useState<{ search: string; from?: number }>({ search: "" });
  const query = { id: run.id, agent, search };

  // Only the last entry can still change, so a refresh asks for that one and what follows it.
  async function update(old: Conversation): Promise<Conversation | undefined> {
    const kept = old.entries.slice(0, -1);
    const fresh = await request<Conversation>("conversation", { ...query, from: old.earlier + kept.length });
    return fresh && { ...fresh, earlier: old.earlier, entries: [...kept, ...fresh.entries] };
  }
  const loaded = useLoaded<Conversation>("conversation", { ...query, from }, { version: run.tag, update });
  const conversation = loaded.latest;

  // It opens at the end, where the outcome is. After that it scrolls only while the person follows the run.
  const box = useRef<HTMLDivElement>(null);
  const scrolledFor = useRef<string>(undefined);
  const scrolledTo = useRef<number>(undefined);
  function scroll() {
    if (!box.current) return;
    box.current.scrollTop = search ? 0 : box.current.scrollHeight;
    scrolledTo.current = box.current.scrollTop;
  }
  useLayoutEffect(() => {
    if (!loaded.value || (scrolledFor.current === search && !following)) return;
    scrolledFor.current = search;
    scroll();
  }, [loaded.value, following]);
  // An image has no height until it has loaded, and would then push the end out of view.
  const onImageLoad = () =>
    (following || run.status !== "running") && box.current?.scrollTop === scrolledTo.current && scroll();

  if (!conversation) return <Pending of={loaded} />;
  const { entries, earlier, total, inEarlierTurns, summary, resultsGone } = conversation;
  const firstSent = !search && summary && entries.find(({ index }) => index >= summary.before);
  const download = run.status === "running" && run.rows.findLast(({ depth }) => depth === 0)?.download;
  const count = search ? plural(total, "match", "matches") : plural(total, "message");
  return (
    <>
      <div class="find toolbar">
        <SearchBox
          label="Search messages, calls and results"
          value={search}
          onChoose={(search) => setRange({ search })}
        />
        <small class="muted" aria-live="polite">
          {loaded.value ? count : (loaded.error?.message ?? (search ? "Searching…" : "Loading…"))}
        </small>
        <button type="button" class="link" onClick={() => box.current?.scrollTo(0, 0)}>
          Top
        </button>
      </div>
      <div
        ref={box}
        class="content conversation"
        role="log"
        aria-label="Conversation"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls needs the focus
        tabIndex={0}
        onLoadCapture={onImageLoad}
      >
        {!earlier && !search && inEarlierTurns > 0 && (
          <p class="muted">{plural(inEarlierTurns, "older message")} can be read in the previous turns.</p>
        )}
        {earlier > 0 && (
          <button type="button" onClick={() => setRange({ search, from: Math.max(0, earlier - MORE_AT_A_TIME) })}>
            Show earlier messages ({formatNumber(earlier)})
          </button>
        )}
        {entries.map((entry) => (
          <Fragment key={entry.index}>
            {summary && entry === firstSent && <Summary text={summary.text} />}
            <ConversationEntry
              entry={entry}
              query={query}
              live={run.status === "running"}
              longestSent={entry.index < resultsGone.before ? resultsGone.over : Infinity}
            />
          </Fragment>
        ))}
        {download && (
          <div class="muted">
            Downloading {download.model} <Download {...download} />
          </div>
        )}
        {search && !total && <Empty title="Nothing matches" />}
      </div>
    </>
  );
}

function Summary({ text }: { text: string }) {
  return (
    <article class="remarks repaired" aria-label="Summary">
      <strong>Older messages are no longer sent. The model gets this summary instead:</strong>
      <div class="text">
        <LongText text={text} />
      </div>
    </article>
  );
}
