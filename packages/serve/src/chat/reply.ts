// Turns the events of one turn into the assistant's message. Live and stored events take this same path, so a reload
// shows what the stream showed. Only the agent's replies and its tool calls get through.
import type { Citation } from "@loopwright/agents";
import { isActive, type RunEvent, type StoredRun } from "@loopwright/engine";
import type { Client } from "./client.ts";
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
  #call: { id: string; text: string; reasoning: string; isLive?: boolean; isHeld?: boolean } | undefined;
  #openText: TextKind | undefined;
  #isInStep = false;
  /** The agent's own `status`, once it has set one. */
  #outcome: unknown;
  /** The last `run.end`, and the last that was a failure. */
  #ending: Ending = { status: "running" };
  #failure: Ending | undefined;
  readonly #canTakeBack: boolean;

  /** It begins as far as these stored events go. */
  constructor(client: Client, events: readonly RunEvent[] = []) {
    this.#canTakeBack = client.aiSdk >= 7;
    this.#tools = new ToolParts(client, this.chunks, () => this.#startStep());
    for (const event of events) this.add(event);
  }

  /** What has been shown of a model call that has not ended. */
  get unfinishedText(): string | undefined {
    return this.#call?.text;
  }

  add(event: RunEvent): void {
    if (event.type === "run.start" && !event.resumed) this.chunks.push(startChunk(event.runId));
    if (event.type === "run.end") {
      this.#ending = { status: event.status, code: event.error?.code };
      if (event.status === "failed") this.#failure = this.#ending;
    }
    this.#tools.add(event);
    // Anything deeper comes from an agent or a workflow inside a tool.
    if (event.path.length !== 1 || event.path[0] !== "think") return;

    switch (event.type) {
      case "model.start":
        if (event.purpose !== "reply" && event.purpose !== "draft") break;
        if (this.#call) this.#resetText();
        else this.#startStep();
        // JSON is often repaired or corrected, so a client that cannot take text back gets it once it is checked.
        this.#call = { id: event.id, text: "", reasoning: "", isHeld: !this.#canTakeBack && "schema" in event };
        break;
      case "model.delta":
        if (event.id !== this.#call?.id || this.#call.isHeld) break;
        this.#call.isLive = true;
        if (event.reset) this.#resetText();
        this.#write("reasoning", event.reasoning);
        this.#write("text", event.text);
        break;
      case "reply.text":
        // A stop on another instance can come before the start of the call is stored.
        if (!this.#call) this.#startStep();
        this.#call ??= { id: "", text: "", reasoning: "" };
        if (!this.#call.isLive && !this.#call.isHeld)
          this.#completeText(this.#call.text.slice(0, event.from) + event.text);
        break;
      case "model.end":
        // A final answer may still be rejected, so it is completed only when its step ends.
        if (event.id === this.#call?.id && event.message?.tool_calls?.length)
          this.#completeText(event.message.content ?? "");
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
        this.chunks.push(...((changed("citations") ?? []) as unknown as Citation[]).map(sourceChunk));
        this.#call = undefined;
      }
    }
  }

  /** Closes the message. A turn that is still "running" was handed to a worker, and the client must ask again. */
  end(ending = this.#ending): void {
    const { chunks } = this;
    const { status, code } = ending;
    this.#closeText();
    if (status !== "paused" && status !== "running") this.#tools.closeAll();
    const shown = this.#statusAfter(ending);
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

  #statusAfter({ status, code }: Ending): TurnStatus {
    if (status === "aborted") return "stopped";
    if (code === "step_limit" && status === "failed") return "limit";
    if (status !== "done") return status;
    // A session marks an unfinished turn as done, and "interrupted", when the next one begins.
    if (this.#outcome === "interrupted") return this.#failure ? this.#statusAfter(this.#failure) : "stopped";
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

  /** Makes the step's text `whole`, for a reply whose deltas were not heard. */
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
    if (this.#canTakeBack) {
      this.chunks.push({ type: "reset-step" });
      this.#openText = undefined;
    } else {
      // The text stays on the page until a reload, so it is marked as broken off.
      if (this.#call.text) this.#write("text", " […]");
      this.#closeText();
      this.#startStep();
    }
    this.#call = { ...this.#call, text: "", reasoning: "" };
  }
}

export const startChunk = (messageId: string): Chunk => ({
  type: "start",
  messageId,
  messageMetadata: { status: "running" },
});

const sourceChunk = (citation: Citation, index: number): Chunk => ({
  type: "source-document",
  sourceId: String(index + 1),
  mediaType: "text/plain",
  title: citation.page === undefined ? citation.id : `${citation.id}, page ${citation.page}`,
  providerMetadata: { loopwright: citation },
});
