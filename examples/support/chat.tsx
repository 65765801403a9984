/** @jsxImportSource react */
// The messages of one chat, what the reply is doing, and the box to write in.
import { useChat } from "@ai-sdk/react";
import { lastAssistantMessageIsCompleteWithApprovalResponses, type UIMessage } from "ai";
import { useEffect } from "react";
import { hasRefunded, Message } from "./message.tsx";

const SUGGESTIONS = ["What is the return policy?", "Where is order 1042?", "Refund order 1041"];

/** `fetch` throws this kind of error when it cannot reach the server. After "interrupted", a worker has the reply. */
const isLostConnection = (error: Error) => error instanceof TypeError || error.message === "interrupted";

interface Props {
  id: string;
  history: UIMessage[];
  isOffline: boolean;
  /** With the user's last message, which the server may not have got. */
  onLost(last: UIMessage | undefined): void;
  draft: string;
  setDraft(draft: string): void;
}

export function Chat({ id, history, isOffline, onLost, draft, setDraft }: Props) {
  const { messages, status, error, sendMessage, regenerate, stop, addToolApprovalResponse } = useChat({
    id,
    messages: history,
    resume: true,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const last = messages.at(-1);
  const isBusy = status === "submitted" || status === "streaming";
  const isWriting = status === "streaming" && last?.parts.at(-1)?.type === "text";
  const isLost = error !== undefined && isLostConnection(error);
  const cannotSend = isBusy || isOffline;
  // A new reply would hide the refund, though the money has gone.
  const mayRegenerate = last !== undefined && !hasRefunded(last);

  const lastAsked = messages.findLast(({ role }) => role === "user");
  useEffect(() => {
    if (isLost) onLost(lastAsked);
  }, [isLost, lastAsked, onLost]);

  // `stop` only drops the connection, as a reload does. The route is what stops the run, and so ends its stream.
  const stopReply = () => fetch(`/api/chat/${id}/stop`, { method: "POST" }).catch(stop);

  return (
    <>
      <section aria-label="Chat">
        <div>
          <ol aria-live="polite">
            {messages.map((message) => (
              <Message key={message.id} message={message} approve={addToolApprovalResponse} />
            ))}
          </ol>
          {isBusy && !isWriting && <p role="status">Working on it…</p>}
          {error && !isLost && (
            <p role="alert">
              Something went wrong on our side.{" "}
              {mayRegenerate ? "Press Regenerate to try again." : "Your refund stands."}
            </p>
          )}
        </div>
      </section>
      <nav aria-label="Suggestions">
        {SUGGESTIONS.map((text) => (
          <button key={text} type="button" disabled={cannotSend} onClick={() => sendMessage({ text })}>
            {text}
          </button>
        ))}
      </nav>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void sendMessage({ text: draft });
          setDraft("");
        }}
      >
        <input
          aria-label="Message"
          placeholder="Write a message"
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
        <button type="submit" className="primary" disabled={cannotSend || draft.trim() === ""}>
          Send
        </button>
        <button type="button" disabled={!isBusy} onClick={stopReply}>
          Stop
        </button>
        <button type="button" disabled={cannotSend || !mayRegenerate} onClick={() => regenerate()}>
          Regenerate
        </button>
      </form>
    </>
  );
}
