/** The events that only an agent or a search sends, by type. */
export interface AgentEvents {
  /** A request was made smaller, to fit the model's context or because the provider refused it. */
  "context.cut": {
    /** How many tool results gave way to a note, messages to the summary, and results were sent only in part. */
    results: number;
    messages: number;
    clipped: number;
    /** How many messages lost their files. */
    files?: number;
    fromTokens?: number;
    toTokens?: number;
    contextTokens?: number;
    refused?: true;
  };
  /** More of the documents that a search is waiting for have been indexed. */
  "index.progress": { name: string; done: number; total: number };
  /** `memory` has saved a fact about the run's user. */
  "memory.saved": { fact: string };
  /** More of a reply that is slow to end, or was cut short. `from` is how much of the earlier text stands before it. */
  "reply.text": { from: number; text: string };
  /** The provider will not take the newest messages, so a session sends them no more. */
  "reply.refused": { message: string };
}

declare module "@loopwright/engine" {
  interface EventMap extends AgentEvents {}
}
