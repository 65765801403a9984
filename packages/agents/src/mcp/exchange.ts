// One tool call on the wire, in either revision, as a series of outcomes: each is a result, or a request for input.

import { setTimeout as sleep } from "node:timers/promises";
import { LONGEST_TIMER } from "@loopwright/base";
import {
  type CallToolResult,
  type ElicitRequestParams,
  type ElicitResult,
  type InputRequiredResult,
  isInputRequiredResult,
  isSpecType,
  type Tool as ListedTool,
  SdkError,
  SdkErrorCode,
} from "@modelcontextprotocol/client";
import type { OpenCall, Request } from "./input-router.ts";
import type { Session } from "./server.ts";

export interface InputNeeded {
  readonly requests: Readonly<Record<string, ElicitRequestParams>>;
  /** What a server of the new revision wants back with the answers. With it, the call can go on in any process. */
  readonly state?: string | undefined;
}

export interface Reply {
  readonly responses: Readonly<Record<string, ElicitResult>>;
  readonly state?: string | undefined;
}

export type Outcome = { readonly result: CallToolResult } | InputNeeded;

export interface ToolRequest {
  readonly tool: ListedTool;
  readonly args: Record<string, unknown>;
  readonly timeoutMs: number;
  readonly runId: string;
  readonly signal: AbortSignal;
}

const POLL_MS = 250;

export class Exchange {
  readonly #stop = new AbortController();
  readonly #inbox: Request[] = [];
  readonly #openCall: OpenCall;
  #timer: NodeJS.Timeout | undefined;
  #onRequest: (() => void) | undefined;
  /** An old server's call, which stays open while it asks. */
  #underWay: Promise<CallToolResult> | undefined;

  constructor(
    readonly session: Session,
    private readonly call: ToolRequest,
  ) {
    this.#openCall = {
      runId: call.runId,
      busy: () => this.#inbox.length > 0,
      deliver: (request) => {
        this.#inbox.push(request);
        this.#onRequest?.();
      },
    };
  }

  /** Makes the call or, given a reply to what the server asked, continues it. */
  async next(reply?: Reply): Promise<Outcome> {
    const { signal, timeoutMs } = this.call;
    signal.throwIfAborted();
    const abort = () => this.#stop.abort("The call was cancelled.");
    signal.addEventListener("abort", abort);
    this.#timer = setTimeout(
      () => this.#stop.abort(new SdkError(SdkErrorCode.RequestTimeout, "Timed out.")),
      timeoutMs,
    );
    try {
      return await (this.session.client.getProtocolEra() === "modern"
        ? this.#callAgain(reply)
        : this.#continueOpenCall(reply));
    } finally {
      signal.removeEventListener("abort", abort);
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
  }

  /** Cancels whatever is still open. */
  close(): void {
    this.#stop.abort("The call was cancelled.");
    // An error, not a "cancel" answer: a server may take that as permission to go on with its defaults.
    for (const request of this.#inbox.splice(0)) request.refuse(new Error("The call was cancelled."));
  }

  #send(extra?: object): Promise<CallToolResult> {
    const { tool, args } = this.call;
    return this.session.client.callTool(
      { name: tool.name, arguments: args, ...extra },
      {
        // The result goes to a model as text. Refusing it for its shape would hide that the tool has run.
        toolDefinition: { ...tool, outputSchema: undefined },
        allowInputRequired: true,
        signal: this.#stop.signal,
        // The client's timeout cannot be paused while a person answers, so `next` keeps its own.
        timeout: LONGEST_TIMER,
        onprogress: () => this.#timer?.refresh(),
      },
    );
  }

  /** The new revision: the server ends the request with its questions, and is called again with the answers. */
  async #callAgain(reply: Reply | undefined): Promise<Outcome> {
    let extra: object | undefined = reply && { inputResponses: reply.responses, requestState: reply.state };
    for (;;) {
      const result: CallToolResult | InputRequiredResult = await this.#send(extra);
      if (!isInputRequiredResult(result)) return { result };
      const requests = Object.entries(result.inputRequests ?? {}).map(([key, request]) => {
        // The client's check is the old revision's, in which a request for a visit to a page had an id.
        const checked = { ...request, params: { elicitationId: "", ...request.params } };
        if (isSpecType.ElicitRequest(checked)) return [key, request.params];
        throw new Error(`It sent ${request.method}, and only well-formed questions for a person are supported.`);
      });
      if (requests.length > 0) return { requests: Object.fromEntries(requests), state: result.requestState };
      // With state and no question, it means "not yet".
      extra = { requestState: result.requestState };
      await sleep(POLL_MS);
    }
  }

  /** Older revisions: the request stays open, and the server sends one of its own. */
  async #continueOpenCall(reply: Reply | undefined): Promise<Outcome> {
    const { inputRouter } = this.session;
    if (!this.#underWay) {
      inputRouter.addCall(this.#openCall);
      this.#underWay = this.#send();
      const removeCall = () =>
        inputRouter.removeCall(this.#openCall, this.#stop.signal.aborted ? "abandoned" : "finished");
      this.#underWay.then(removeCall, removeCall);
    }
    if (reply?.responses.input) this.#inbox.shift()?.answer(reply.responses.input);

    const asked = new Promise<undefined>((resolve) => {
      this.#onRequest = () => resolve(undefined);
      if (this.#inbox.length > 0) this.#onRequest();
    });
    const result = await Promise.race([this.#underWay, asked]);
    return result ? { result } : { requests: { input: (this.#inbox[0] as Request).params } };
  }
}
