// Turns the events of one turn into the assistant's message. Live and stored events take this same path, so a reload
// shows what the stream showed. Only the agent's replies and its tool calls get through.
import { isActive, type RunEvent, type StoredRun } from "@loopwright/engine";
import type { Chunk, TextKind, TurnStatus } from "./protocol.ts";
import { ToolParts } from "./tool-parts.ts";

/** How a turn stands in the store or after its run, with the code of its error. */
export type Ending = { status: "running" | "done" | "paused" | "aborted" | "failed"; code?: string | undefined };

export function endingOf({ status, error }: StoredRun): Ending {
  return { status: isActive(status) ? "running" : (status as Ending["status"]), code: error?.code };
}

export class Reply {
  /** Everything so far. A reader keeps its own place in this list. */
  readonly chunks: Chunk[] = [];
  readonly #tools: ToolParts;
  /** The model call whose text is showing. The text may still be reset, until its `think` step ends. */
  #call: { id: string; text: string; reasoning: string } | undefined;
  #openText: TextKind | undefined;
  #isInStep = false;
  /** The agent's own `status`, once it has set one. */
  #outcome: unknown;
  #hasFailed = false;

  /** `answers` names the questions that the user may answer. */
  constructor(answers: readonly string[]) {
    this.#tools = new ToolParts(answers, this.chunks, () => this.#startStep());
  }

  add(event: RunEvent): void {
    if (event.type === "run.start" && !event.resumed) this.chunks.push(startChunk(event.runId));
    if (event.type === "run.end") this.#hasFailed ||= event.status === "failed";
    this.#tools.add(event);
    // Anything deeper comes from an agent or a workflow inside a tool.
    if (event.path.length !== 1 || event.path[0] !== "think") return;

    switch (event.type) {
      case "model.start":
        if (event.purpose !== "reply") break;
        if (this.#call) this.#resetText();
        else this.#startStep();
        this.#call = { id: event.id, text: "", reasoning: "" };
        break;
      case "model.delta":
        if (event.id !== this.#call?.id) break;
        if (event.reset) this.#resetText();
        this.#write("reasoning", event.reasoning);
        this.#write("text", event.text);
        break;
      case "model.end":
        if (event.id === this.#call?.id && event.message) this.#completeText(event.message.content ?? "");
        break;
      case "heal":
        if (event.problems.length > 0) this.#resetText();
        break;
      case "node.end": {
        const changed = (key: string) => event.changes.find(({ path }) => path.length === 1 && path[0] === key)?.value;
        // The answer may have been repaired since the model wrote it.
        const output = changed("output");
        if (output !== undefined) this.#completeText(typeof output === "string" ? output : JSON.stringify(output));
        this.#outcome = changed("status");
        this.#closeText();
        this.#call = undefined;
      }
    }
  }

  /** Closes the message. A turn that is still "running" was handed to a worker, and the client must ask again. */
  end({ status, code }: Ending): void {
    const { chunks } = this;
    this.#closeText();
    if (status !== "paused" && status !== "running") this.#tools.closeAll();
    const shown = this.#statusAfter(status);
    chunks.push({ type: "message-metadata", messageMetadata: { status: shown } });
    if (shown === "stopped") chunks.push({ type: "abort" });
    else if (shown === "failed") chunks.push({ type: "error", errorText: code ?? "internal" });
    else if (shown === "running") chunks.push({ type: "error", errorText: "interrupted" });
    else if (shown === "limit") chunks.push({ type: "error", errorText: "step_limit" });
    else {
      if (this.#isInStep) chunks.push({ type: "finish-step" });
      chunks.push({ type: "finish", finishReason: shown === "done" ? "stop" : "tool-calls" });
    }
  }

  #statusAfter(status: Ending["status"]): TurnStatus {
    if (status === "aborted") return "stopped";
    if (status !== "done") return status;
    // A session marks an unfinished turn as done, and "interrupted", when the next one begins.
    if (this.#outcome === "interrupted") return this.#hasFailed ? "failed" : "stopped";
    return this.#outcome === "limit" ? "limit" : "done";
  }

  #startStep(): void {
    if (this.#isInStep) this.chunks.push({ type: "finish-step" });
    this.chunks.push({ type: "start-step" });
    this.#isInStep = true;
    this.#tools.noteNewStep();
  }

  #write(kind: TextKind, delta: string | undefined): void {
    if (!delta || !this.#call) return;
    if (this.#openText !== kind) {
      this.#closeText();
      this.chunks.push({ type: `${kind}-start`, id: kind });
      this.#openText = kind;
    }
    this.#call[kind] += delta;
    this.chunks.push({ type: `${kind}-delta`, id: kind, delta });
  }

  #closeText(): void {
    if (this.#openText) this.chunks.push({ type: `${this.#openText}-end`, id: this.#openText });
    this.#openText = undefined;
  }

  /** Makes the step's text `whole`. Deltas are not stored, and some models send none. */
  #completeText(whole: string): void {
    if (!this.#call) return;
    if (!whole.startsWith(this.#call.text)) {
      const { reasoning } = this.#call;
      this.#resetText();
      this.#write("reasoning", reasoning);
    }
    this.#write("text", whole.slice(this.#call.text.length));
  }

  #resetText(): void {
    if (!this.#call?.text && !this.#call?.reasoning) return;
    this.chunks.push({ type: "reset-step" });
    this.#openText = undefined;
    this.#call = { id: this.#call.id, text: "", reasoning: "" };
  }
}

export const startChunk = (messageId: string): Chunk => ({
  type: "start",
  messageId,
  messageMetadata: { status: "running" },
});

/** The reply as far as these stored events go. */
export function replyFrom(events: readonly RunEvent[], answers: readonly string[]): Reply {
  const reply = new Reply(answers);
  for (const event of events) reply.add(event);
  return reply;
}
