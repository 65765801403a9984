import { useEffect, useRef } from "preact/hooks";
import type { RunView } from "../../views.ts";
import { linkTo } from "../address.ts";
import { useDraft } from "../form/kept-draft.ts";
import { useAction } from "../requests.ts";
import { ErrorText } from "../widgets.tsx";

/** The turn that this page last started. The box that follows it takes the focus, so that the person can go on typing. */
let ownTurn: string | undefined;

/** Starts a chat with the agent, or with `after` continues one. It needs no `ActionButton`, since it sends only typed text. */
export function ChatBox({ after }: { after?: RunView }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const { draft, setDraft, forget } = useDraft(`chat ${after?.id}`);
  const message = draft.text ?? "";
  const chat = useAction("chat", (id) => {
    forget();
    ownTurn = id;
    location.assign(linkTo({ run: id, view: "conversation", follow: 1 }));
  });
  useEffect(() => {
    if (document.activeElement === document.body && after?.id === ownTurn) box.current?.focus({ preventScroll: true });
    if (!after) box.current?.focus();
  }, []);

  function send(event: Event) {
    event.preventDefault();
    if (message.trim()) chat.send(() => ({ message, id: after?.id, seen: after?.tag }));
  }

  return (
    <form class="chat" onSubmit={send}>
      <textarea
        ref={box}
        rows={2}
        value={message}
        onInput={(event) => setDraft({ text: event.currentTarget.value })}
        aria-label="Message"
        placeholder="Write to the agent. Enter sends, and Shift+Enter starts a new line."
        onKeyDown={(event) =>
          event.key === "Enter" && !event.shiftKey && !event.isComposing && !event.repeat && send(event)
        }
      />
      <button type="submit" class="primary" disabled={chat.busy}>
        Send
      </button>
      <ErrorText text={chat.error?.message} />
    </form>
  );
}
