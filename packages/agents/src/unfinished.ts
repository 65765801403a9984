// A turn that ends with no answer: what is stored of it while it runs, and what later turns are told of it.
import type { Context, RunEvent } from "@loopwright/engine";
import { type Delta, type Message, ModelError } from "@loopwright/models";

const SAVE_MS = 500;

// Stored conversations hold these two, and `withoutRefused` knows them by their wording.
const NO_ANSWER = "(This turn ended before I could answer.)";
const REFUSED = "(My provider refused that, so I did not see it.)";

const RESULT_LEFT_OUT = "(Left out. The call was made and may have taken effect, so do not repeat it unasked.)";

/**
 * Makes a model call whose text is stored while it streams, and when it fails or is stopped. Deltas are not stored, so
 * a reply that never ends would otherwise leave nothing of what the user was shown.
 */
export async function savingText<T>(ctx: Context, call: (onDelta: (delta: Delta) => void) => Promise<T>): Promise<T> {
  let text = "";
  let from = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  function save(): void {
    if (!timer) return;
    clearTimeout(timer);
    timer = undefined;
    ctx.emit({ type: "reply.text", from, text: text.slice(from) }, { whileStopping: true });
    from = text.length;
  }
  function onDelta(delta: Delta): void {
    if (delta.reset) [text, from] = ["", 0];
    text += delta.text ?? "";
    if ((delta.text || delta.reset) && !ctx.signal.aborted) timer ??= setTimeout(save, SAVE_MS);
  }

  ctx.signal.addEventListener("abort", save);
  try {
    return await call(onDelta);
  } catch (error) {
    save();
    throw error;
  } finally {
    clearTimeout(timer);
    ctx.signal.removeEventListener("abort", save);
  }
}

/** Throws the error of a request. If the provider objects to what it was sent, later turns will not send that again. */
export function failTurn(error: unknown, ctx: Context): never {
  const { code, reason, message } = error instanceof ModelError ? error : ({} as Partial<ModelError>);
  if (code === "refused" || reason === "rejected" || reason === "context") ctx.emit({ type: "reply.refused", message });
  throw error;
}

/** What stands in for the answer of a turn that had none. Providers want an assistant's message before the next user's. */
export function closingMessage(events: readonly RunEvent[]): Message {
  let text = "";
  let isRefused = false;
  // Longer paths belong to an agent inside a tool.
  for (const event of events.filter(({ path }) => path.length === 1)) {
    if (event.type === "model.start" && event.purpose !== "summary") [text, isRefused] = ["", false];
    else if (event.type === "heal" || event.path[0] === "act") text = "";
    else if (event.type === "reply.text") text = text.slice(0, event.from) + event.text;
    else if (event.type === "reply.refused") isRefused = true;
  }
  const stopped = text.trim() === "" ? NO_ANSWER : `${text.replace(/\p{Cs}$/u, "")}\n\n(I was stopped here.)`;
  return { role: "assistant", content: isRefused ? REFUSED : stopped };
}

/** Blanks each message that a provider refused: all that the model had not yet answered when a turn ended that way. */
export function withoutRefused(messages: readonly Message[]): readonly Message[] {
  let isRefused = false;
  const newestFirst = messages.toReversed().map((message) => {
    if (message.role === "system") return message;
    if (message.role !== "assistant")
      return isRefused ? { ...message, content: message.role === "tool" ? RESULT_LEFT_OUT : "(Left out.)" } : message;
    isRefused = message.content === REFUSED || (isRefused && message.content === NO_ANSWER);
    return message;
  });
  return newestFirst.reverse();
}
