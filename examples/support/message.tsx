/** @jsxImportSource react */
// One message of the chat: its text, its tool calls, and the sources under it.
import { getToolName, isToolUIPart, type UIMessage } from "ai";

const CALL_STATES: Record<string, string> = {
  "approval-requested": "needs your approval",
  "output-available": "done",
  "output-denied": "denied",
  "output-error": "failed",
};

/** By the status that the server gives a reply. */
const ENDINGS: Record<string, string> = { stopped: "Stopped", failed: "This reply failed", limit: "This reply failed" };

type Approve = (response: { id: string; approved: boolean }) => void;

function Part({ part, approve }: { part: UIMessage["parts"][number]; approve: Approve }) {
  if (part.type === "text") return <p>{part.text}</p>;
  if (part.type === "source-document") {
    return (
      <figure>
        <blockquote>{String(part.providerMetadata?.loopwright?.quote)}</blockquote>
        <figcaption>{part.title}</figcaption>
      </figure>
    );
  }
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

export function Message({ message, approve }: { message: UIMessage; approve: Approve }) {
  const ending = ENDINGS[Object(message.metadata).status];
  return (
    <li className={message.role}>
      {message.parts.map((part, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: parts have no id, and keep their order
        <Part key={index} part={part} approve={approve} />
      ))}
      {ending && <small>{ending}</small>}
    </li>
  );
}
