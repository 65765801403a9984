// The tool calls of one reply, and their approvals.
//
// The agent's own calls are always shown. A call inside a tool, as with `asTool`, is shown only when the user must
// approve it. Any other yes-or-no question that the user may answer is shown as a call that needs approval.
import type { Question, RunEvent } from "@loopwright/engine";
import { isApproval, isYesOrNo } from "../questions.ts";
import type { Client } from "./client.ts";
import type { Chunk } from "./protocol.ts";

interface Part {
  readonly toolCallId: string;
  /** The step of the message that holds it. */
  readonly step: number;
  state: "waiting" | "asked" | "answered" | "running" | "ended";
  approvalId?: string;
  /** It stands for a question, and its answer is its result. */
  isQuestion?: boolean;
}

/** The tool name and input that a question is shown with. */
export function shownCall(question: Question): { tool: string; args: unknown } {
  if (isApproval(question)) return question.data as { tool: string; args: unknown };
  return { tool: question.name, args: { prompt: question.prompt, data: question.data } };
}

/** Each agent numbers its own calls, so a call is known by the visit that it belongs to as well as by its id. */
const keyOf = (scope: string, callId: string | undefined) => `${scope.slice(0, scope.lastIndexOf("/"))} ${callId}`;

export class ToolParts {
  readonly #client: Client;
  readonly #chunks: Chunk[];
  readonly #startStep: () => void;
  /** By `keyOf` for a call, and by its id for any other question. */
  readonly #parts = new Map<string, Part>();
  /** The key of each question's part, by the question's id. */
  readonly #keys = new Map<string, string>();
  #step = 0;

  constructor(client: Client, chunks: Chunk[], startStep: () => void) {
    this.#client = client;
    this.#chunks = chunks;
    this.#startStep = startStep;
  }

  noteNewStep(): void {
    this.#step++;
  }

  add(event: RunEvent): void {
    switch (event.type) {
      case "question":
        this.#keys.set(event.id, isApproval(event) ? keyOf(event.scope, event.callId) : event.id);
        break;
      // An answer is refused until the run has paused, so nothing is asked before then.
      case "run.end":
        if (event.status === "paused") this.#ask(event.questions ?? []);
        break;
      case "answer": {
        const part = this.#parts.get(this.#keys.get(event.id) ?? "");
        if (part) this.#answer(part, event.answer === true || Object(event.answer).allowed === true);
        break;
      }
      case "tool.start": {
        const key = keyOf(event.scope, event.callId);
        if (!this.#parts.has(key) && event.path.length !== 1) break;
        const part = this.#parts.get(key) ?? this.#open(key, event.callId ?? event.id);
        if (part.state === "ended") break;
        // A client looks for the call in the last step only, and would show one of an earlier step twice.
        if (part.step === this.#step) this.#showInput(part, event);
        part.state = "running";
        break;
      }
      case "tool.end": {
        const part = this.#parts.get(keyOf(event.scope, event.callId));
        if (!part) break;
        if (event.error === undefined) this.#succeed(part, event.result ?? null);
        else this.#fail(part, event.denied ? "denied" : "tool_failed");
      }
    }
  }

  /** Ends every call that has no result, so that none is shown as running for ever. */
  closeAll(): void {
    for (const part of this.#parts.values()) {
      this.#answer(part, false);
      this.#fail(part, "aborted");
    }
  }

  #ask(questions: readonly Question[]): void {
    const fresh = questions.filter(({ id }) => !this.#parts.has(this.#keys.get(id) ?? id));
    const mayAnswer = (question: Question) => this.#client.answers.includes(question.name) && isYesOrNo(question);
    // The client sends no approval while a call in the same step is still running.
    const isBlocked = [...this.#parts.values()].some(({ step, state }) => step === this.#step && state === "running");
    if (isBlocked && fresh.some(mayAnswer)) this.#startStep();

    for (const question of fresh) {
      const isOwnCall = isApproval(question) && question.path.length === 1;
      if (!isOwnCall && !mayAnswer(question)) continue;
      const { id } = question;
      const part = this.#open(this.#keys.get(id) ?? id, (isOwnCall && question.callId) || id);
      this.#showInput(part, shownCall(question));
      if (!mayAnswer(question)) continue;
      Object.assign(part, { state: "asked", approvalId: id, isQuestion: !isApproval(question) });
      this.#chunks.push({ type: "tool-approval-request", toolCallId: part.toolCallId, approvalId: id });
    }
  }

  #open(key: string, toolCallId: string): Part {
    const part: Part = { toolCallId, step: this.#step, state: "waiting" };
    this.#parts.set(key, part);
    return part;
  }

  /** `providerExecuted` tells the client that the call is not its own to run, so `onToolCall` leaves it alone. */
  #showInput({ toolCallId }: Part, { tool, args }: { tool: string; args: unknown }): void {
    this.#chunks.push({
      type: "tool-input-available",
      toolCallId,
      toolName: tool,
      input: args,
      providerExecuted: true,
    });
  }

  #answer(part: Part, approved: boolean): void {
    const { toolCallId, approvalId, state } = part;
    if (state !== "asked" || approvalId === undefined) return;
    if (this.#client.aiSdk >= 7)
      this.#chunks.push({ type: "tool-approval-response", toolCallId, approvalId, approved });
    part.state = approved ? "answered" : "ended";
    if (!approved) this.#chunks.push({ type: "tool-output-denied", toolCallId });
    else if (part.isQuestion) this.#succeed(part, true);
  }

  #succeed(part: Part, output: unknown): void {
    this.#chunks.push({ type: "tool-output-available", toolCallId: part.toolCallId, output });
    part.state = "ended";
  }

  /** Only a code is sent, since a tool's own error may describe the systems behind it. */
  #fail(part: Part, errorText: string): void {
    if (part.state !== "ended")
      this.#chunks.push({ type: "tool-output-error", toolCallId: part.toolCallId, errorText });
    part.state = "ended";
  }
}
