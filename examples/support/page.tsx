/** @jsxImportSource react */
import { useChat } from "@ai-sdk/react";
import { lastAssistantMessageIsCompleteWithApprovalResponses, type UIMessage } from "ai";
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { Message } from "./message.tsx";

const SUGGESTIONS = ["What is the return policy?", "Where is order 1042?", "Refund order 1041"];

const RETRY_MS = 2000;

// The chat's id is in the address, so that a reload finds the same chat.
const id = new URLSearchParams(location.search).get("chat")?.replace(/[^\w-]/g, "") || crypto.randomUUID();
window.history.replaceState(null, "", `?chat=${id}`);

/** `fetch` throws this kind of error when it cannot reach the server. After "interrupted", a worker has the reply. */
const isLostConnection = (error: Error) => error instanceof TypeError || error.message === "interrupted";

interface ChatProps {
  history: UIMessage[];
  isOffline: boolean;
  /** With the user's last message, which the server may not have got. */
  onLost(last: UIMessage | undefined): void;
  unsent: string;
}

function Chat({ history, isOffline, onLost, unsent }: ChatProps) {
  const [draft, setDraft] = useState(unsent);
  const { messages, status, error, sendMessage, regenerate, stop, addToolApprovalResponse } = useChat({
    id,
    messages: history,
    resume: true,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const isBusy = status === "submitted" || status === "streaming";
  const isWriting = status === "streaming" && messages.at(-1)?.parts.at(-1)?.type === "text";
  const isLost = error !== undefined && isLostConnection(error);
  const cannotSend = isBusy || isOffline;
  const lastAsked = messages.findLast(({ role }) => role === "user");
  useEffect(() => {
    if (isLost) onLost(lastAsked);
  }, [isLost, lastAsked, onLost]);

  // `stop` only drops the connection, as a reload does. The route is what stops the run, and so ends its stream.
  const stopReply = () => fetch(`/api/chat/${id}/stop`, { method: "POST" }).catch(stop);

  function send(text: string) {
    void sendMessage({ text });
    setDraft("");
  }

  return (
    <>
      <ol aria-live="polite">
        {messages.map((message) => (
          <Message key={message.id} message={message} approve={addToolApprovalResponse} />
        ))}
      </ol>
      {isBusy && !isWriting && <p role="status">Working on it…</p>}
      {error && !isLost && <p role="alert">That did not work ({error.message}). Press Regenerate to try again.</p>}
      <nav>
        {SUGGESTIONS.map((text) => (
          <button key={text} type="button" disabled={cannotSend} onClick={() => send(text)}>
            {text}
          </button>
        ))}
      </nav>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          send(draft);
        }}
      >
        <input aria-label="Message" value={draft} onChange={(event) => setDraft(event.target.value)} />
        <button type="submit" disabled={cannotSend || draft.trim() === ""}>
          Send
        </button>
        <button type="button" disabled={!isBusy} onClick={stopReply}>
          Stop
        </button>
        <button type="button" disabled={cannotSend || messages.length === 0} onClick={() => regenerate()}>
          Regenerate
        </button>
      </form>
    </>
  );
}

const root = createRoot(document.querySelector("main") as HTMLElement);
let shown: { key: string; history: UIMessage[]; unsent: string } | undefined;

function show(isOffline: boolean) {
  root.render(
    <>
      {isOffline && (
        <p className="offline" role="alert">
          Offline: the shop cannot be reached. Trying again…
        </p>
      )}
      {shown && (
        <Chat key={shown.key} history={shown.history} unsent={shown.unsent} isOffline={isOffline} onLost={load} />
      )}
    </>,
  );
}

/** Shows the chat as the server has it, once that answers. A message that it never got goes back into the box. */
async function load(last?: UIMessage) {
  const response = await fetch(`/api/chat/${id}`).catch(() => undefined);
  const history: UIMessage[] | undefined = response?.ok ? await response.json().catch(() => undefined) : undefined;
  if (history) {
    const lost = history.some((message) => message.id === last?.id) ? [] : (last?.parts ?? []);
    shown = {
      key: crypto.randomUUID(),
      history,
      unsent: lost.map((part) => (part.type === "text" ? part.text : "")).join(""),
    };
  } else setTimeout(load, RETRY_MS, last);
  show(!history);
}

await load();
