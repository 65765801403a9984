/** @jsxImportSource react */
// One message of the chat: its text, its tool calls, and the sources under it.
import { getToolName, isToolUIPart, type UIMessage } from "ai";

type Part = UIMessage["parts"][number];
type Approve = (response: { id: string; approved: boolean }) => void;

/** Each tool's call, in the customer's words. */
const CALLS: Record<string, (input: Record<string, string>) => string> = {
  look_up_order: ({ order }) => `Look up order ${order}`,
  refund: ({ order }) => `Refund order ${order}`,
  search_documents: ({ query }) => `Search the help pages for “${query}”`,
  remember: ({ fact }) => `Remember “${fact}”`,
  forget: () => "Forget something about you",
};

const CALL_STATES: Record<string, string> = {
  "approval-requested": "needs your approval",
  "output-available": "done",
  "output-denied": "denied",
  "output-error": "not done",
};

/** By the status that the server gives a reply. */
const ENDINGS: Record<string, string> = { stopped: "Stopped", failed: "This reply failed", limit: "This reply failed" };

export const hasRefunded = ({ parts }: UIMessage) =>
  parts.some((part) => isToolUIPart(part) && getToolName(part) === "refund" && part.state === "output-available");

function MessagePart({ part, approve }: { part: Part; approve: Approve }) {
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
  const name = getToolName(part);
  return (
    <div className={`call ${part.state}`}>
      <strong>{CALLS[name]?.(Object(part.input)) ?? name}</strong>: {CALL_STATES[part.state] ?? "running"}
      {part.state === "approval-requested" && (
        <div>
          <button type="button" className="primary" onClick={() => approve({ id: part.approval.id, approved: true })}>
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
        <MessagePart key={index} part={part} approve={approve} />
      ))}
      {ending && <small>{ending}</small>}
    </li>
  );
}
