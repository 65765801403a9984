// Before revision 2026-07-28, a server asks for input in a request of its own, which does not say what call it is for.
// This works that out. A call that waits for input cannot finish, so a request is held until all the other calls that
// were under way when it came have finished.
import type { ElicitRequestParams, ElicitResult } from "@modelcontextprotocol/client";

export interface Request {
  readonly params: ElicitRequestParams;
  readonly answer: (result: ElicitResult) => void;
  readonly refuse: (reason: Error) => void;
}

export interface Line {
  readonly runId: string;
  /** Whether it has a request that is still to be answered. */
  readonly busy: () => boolean;
  readonly ring: (request: Request) => void;
}

export class Switchboard {
  readonly #lines = new Set<Line>();
  /** Each request that is held, with the calls that it may belong to. */
  readonly #held = new Map<Request, Set<Line>>();

  plugIn(line: Line): void {
    this.#lines.add(line);
  }

  unplug(line: Line, how: "finished" | "abandoned"): void {
    this.#lines.delete(line);
    for (const [request, candidates] of this.#held) {
      // The request may have been the abandoned call's, so it can be given to no other.
      if (candidates.delete(line) && how === "abandoned") candidates.clear();
      if (candidates.size === 0) this.#refuse(request, "The call that this was for has ended.");
    }
    this.#settle();
  }

  route(params: ElicitRequestParams): Promise<ElicitResult> {
    return new Promise((answer, refuse) => {
      if (this.#lines.size === 0) throw new Error("Input can be given only during a tool call.");
      const free = [...this.#lines].filter((line) => !line.busy());
      this.#held.set({ params, answer, refuse }, new Set(free.length > 0 ? free : this.#lines));
      this.#settle();
    });
  }

  #settle(): void {
    for (const [request, candidates] of this.#held) {
      const rivals = [...this.#held].filter(([, others]) => [...others].every((line) => candidates.has(line)));
      if (rivals.length < candidates.size) continue;

      // Every candidate is now waiting. Within one run, order will do: each answer still goes to its own request.
      const lines = [...candidates];
      if (lines.some((line) => line.runId !== lines[0]?.runId)) {
        for (const [rival] of rivals) this.#refuse(rival, "Calls of several runs asked at once. Make the call again.");
      } else {
        const line = lines[0] as Line;
        this.#held.delete(request);
        for (const others of this.#held.values()) if (others.size > 1) others.delete(line);
        line.ring(request);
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
