// Before revision 2026-07-28, a server asks for input in a request of its own, which does not say what call it is for.
// This works that out. A call that waits for input cannot finish, so a request is held until all the other calls that
// were under way when it came have finished.
import type { ElicitRequestParams, ElicitResult } from "@modelcontextprotocol/client";

export interface Request {
  readonly params: ElicitRequestParams;
  readonly answer: (result: ElicitResult) => void;
  readonly refuse: (reason: Error) => void;
}

export interface OpenCall {
  readonly runId: string;
  /** Whether it has a request that is still to be answered. */
  readonly busy: () => boolean;
  readonly deliver: (request: Request) => void;
}

export class InputRouter {
  readonly #openCalls = new Set<OpenCall>();
  /** Each request that is held, with the calls that it may belong to. */
  readonly #held = new Map<Request, Set<OpenCall>>();

  addCall(openCall: OpenCall): void {
    this.#openCalls.add(openCall);
  }

  removeCall(openCall: OpenCall, how: "finished" | "abandoned"): void {
    this.#openCalls.delete(openCall);
    for (const [request, candidates] of this.#held) {
      // The request may have been the abandoned call's, so it can be given to no other.
      if (candidates.delete(openCall) && how === "abandoned") candidates.clear();
      if (candidates.size === 0) this.#refuse(request, "The call that this was for has ended.");
    }
    this.#settle();
  }

  route(params: ElicitRequestParams): Promise<ElicitResult> {
    return new Promise((answer, refuse) => {
      if (this.#openCalls.size === 0) throw new Error("Input can be given only during a tool call.");
      const free = [...this.#openCalls].filter((openCall) => !openCall.busy());
      this.#held.set({ params, answer, refuse }, new Set(free.length > 0 ? free : this.#openCalls));
      this.#settle();
    });
  }

  #settle(): void {
    for (const [request, candidates] of this.#held) {
      const competing = [...this.#held].filter(([, others]) =>
        [...others].every((openCall) => candidates.has(openCall)),
      );
      if (competing.length < candidates.size) continue;

      // Every candidate is now waiting. Within one run any of them can ask: each answer still goes to its own request.
      const openCalls = [...candidates];
      if (openCalls.some((openCall) => openCall.runId !== openCalls[0]?.runId)) {
        for (const [other] of competing)
          this.#refuse(other, "Calls of several runs asked at once. Make the call again.");
      } else {
        const openCall = openCalls[0] as OpenCall;
        this.#held.delete(request);
        for (const others of this.#held.values()) if (others.size > 1) others.delete(openCall);
        openCall.deliver(request);
      }
      this.#settle();
      return;
    }
  }

  #refuse(request: Request, reason: string): void {
    this.#held.delete(request);
    request.refuse(new Error(reason));
  }
}
