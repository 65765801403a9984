/** The events that only an agent sends, by type. */
export interface AgentEvents {
  /** More of a reply that is slow to end, or was cut short. `from` is how much of the earlier text stands before it. */
  "reply.text": { from: number; text: string };
  /** The provider will not take the newest messages, so a session sends them no more. */
  "reply.refused": { message: string };
}

declare module "@loopwright/engine" {
  interface EventMap extends AgentEvents {}
}
