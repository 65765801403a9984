/** @jsxImportSource react */
import { useChat } from "@ai-sdk/react";
import { getToolName, isToolUIPart, lastAssistantMessageIsCompleteWithApprovalResponses, type UIMessage } from "ai";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const SUGGESTIONS = ["Where is order 1042?", "Refund order 1041", "What is the return policy?"];

const CALL_STATES: Record<string, string> = {
  "approval-requested": "needs your approval",
  "output-available": "done",
  "output-denied": "denied",
  "output-error": "failed",
};

type Approve = (response: { id: string; approved: boolean }) => void;

function Part({ part, approve }: { part: UIMessage["parts"][number]; approve: Approve }) {
  if (part.type === "text") return <p>{part.text}</p>;
  if (!isToolUIPart(part)) return null;
  return (
    <div className="call">
      <code>{`${getToolName(part)} ${JSON.stringify(part.input)}`}</code> {CALL_STATES[part.state] ?? "running"}
      {part.state === "approval-requested" && (
        <div>
          <button type="button" onClick={() => approve({ id: part.approval.id, approved: true })}>
            Approve
          </button>
          <button type="button" onClick={() => approve({ id: part.approval.id, approved: false })}>
            Deny
          </button>
        </div>
      )}
    </div>
  );
}

function Chat({ id, history }: { id: string; history: UIMessage[] }) {
  const [draft, setDraft] = useState("");
  const { messages, status, error, sendMessage, regenerate, stop, addToolApprovalResponse } = useChat({
    id,
    messages: history,
    resume: true,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const isBusy = status === "submitted" || status === "streaming";

  // `stop` only drops the connection, as a reload does. The route is what stops the run.
  async function stopReply() {
    await fetch(`/api/chat/${id}/stop`, { method: "POST" });
    await stop();
  }

  function send(text: string) {
    void sendMessage({ text });
    setDraft("");
  }

  return (
    <>
      <ol aria-live="polite">
        {messages.map((message) => (
          <li key={message.id} className={message.role}>
            {message.parts.map((part, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: parts have no id, and keep their order
              <Part key={index} part={part} approve={addToolApprovalResponse} />
            ))}
            {Object(message.metadata).status === "stopped" && <small>Stopped</small>}
          </li>
        ))}
      </ol>
      {error && <p role="alert">That did not work: {error.message}</p>}
      <nav>
        {SUGGESTIONS.map((text) => (
          <button key={text} type="button" disabled={isBusy} onClick={() => send(text)}>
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
        <button type="submit" disabled={isBusy || draft.trim() === ""}>
          Send
        </button>
        <button type="button" disabled={!isBusy} onClick={stopReply}>
          Stop
        </button>
        <button type="button" disabled={isBusy || messages.length === 0} onClick={() => regenerate()}>
          Regenerate
        </button>
      </form>
    </>
  );
}

// The chat's id is in the address, so that a reload finds the same chat.
const id = new URLSearchParams(location.search).get("chat")?.replace(/[^\w-]/g, "") || crypto.randomUUID();
window.history.replaceState(null, "", `?chat=${id}`);
const history = await (await fetch(`/api/chat/${id}`)).json();
createRoot(document.querySelector("main") as HTMLElement).render(<Chat id={id} history={history} />);
