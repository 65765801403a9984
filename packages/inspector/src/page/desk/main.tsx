// The reviewer's desk: one open question at a time, with its source beside its form.
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ignoreHeldKeys } from "../actions/action-button.tsx";
import { formatNumber, plural } from "../format.ts";
import { Header } from "./header.tsx";
import { Key, TAKE_BACK, useKey } from "./keys.tsx";
import { Session } from "./session.ts";
import { Task } from "./task.tsx";

function Desk() {
  const [, redraw] = useState(0);
  const [session] = useState(() => new Session(() => redraw((count) => count + 1)));
  const { hand, last, trouble, saved } = session;
  const comesBack = saved.hand.slice(1).some((key) => saved.returned[key]);

  // Once something has been typed, the keys undo that, as they do everywhere.
  const [typedAfter, setTypedAfter] = useState<object>();
  useKey((event) => {
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.key.toLowerCase() !== "z") return;
    if (!last || typedAfter === last) return;
    event.preventDefault();
    if (!event.repeat) session.takeBack();
  });

  return (
    <>
      <Header session={session} />
      <main onInput={() => setTypedAfter(last)}>
        {/* The next items are drawn too, hidden, so that their pages are there when their turn comes. */}
        {hand.map((item, index) => (
          <Task key={item.key} item={item} session={session} isShown={index === 0} />
        ))}
        {hand.length === 0 && <NothingShown session={session} />}
        <div class="toasts" role="status">
          {trouble && (
            <p class="toast trouble">
              {trouble}{" "}
              {saved.outbox.length > 0 && `Keep this page open: ${plural(saved.outbox.length, "answer")} to send.`}
            </p>
          )}
          {comesBack && <p class="toast trouble">An earlier answer was not taken. That item comes next.</p>}
          {last && (
            <p class="toast" key={last.key}>
              {last.what}
              <button type="button" aria-keyshortcuts={TAKE_BACK.aria} onClick={() => session.takeBack()}>
                Take back <Key name={TAKE_BACK.name} />
              </button>
            </p>
          )}
        </div>
      </main>
    </>
  );
}

function NothingShown({ session }: { session: Session }) {
  const { left, saved, isDealtOut } = session;
  const [box, setBox] = useState<HTMLElement | null>(null);
  useEffect(() => box?.focus(), [box]);
  if (!isDealtOut || left === undefined) return session.trouble ? null : <div class="empty late">Loading…</div>;

  const skipped = saved.skipped.length;
  const others = left - skipped;
  const title = left > 0 ? "Nothing more for you just now" : saved.done > 0 ? "All done" : "Nothing to review";
  return (
    <div class="empty finished" ref={setBox} tabIndex={-1}>
      <svg viewBox="0 0 48 48" aria-hidden="true">
        <circle cx="24" cy="24" r="24" />
        <path d="M15 24.5l6.5 6.5 12-13" />
      </svg>
      <h2>{saved.outbox.length > 0 ? "Sending your last answers…" : title}</h2>
      {saved.done > 0 && <p>You have answered {plural(saved.done, "question")}.</p>}
      {others > 0 && <p>Other reviewers have {formatNumber(others)} open.</p>}
      <p>New questions appear here by themselves.</p>
      {skipped > 0 && (
        <button type="button" class="primary" onClick={() => session.showSkipped()}>
          Go through the {formatNumber(skipped)} that you skipped
        </button>
      )}
    </div>
  );
}

ignoreHeldKeys();
render(<Desk />, document.body);
