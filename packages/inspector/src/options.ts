import type { JsonObject } from "@loopwright/base";
import type { DepsOption, Graph, Store } from "@loopwright/engine";

/** What the inspector needs of a workflow, whatever its state and its dependencies are. */
export interface Inspected {
  readonly graph: Graph;
  readonly stateSchema?: JsonObject;
  readonly description?: string | undefined;
  readonly input?: readonly string[] | undefined;
  run?(input: never, options: never): Promise<unknown>;
  check(run: never, options: { store: Store }): Promise<unknown>;
  resume(id: string, options: never): Promise<unknown>;
  fork(id: string, options: never): Promise<unknown>;
}

/** What the inspector needs of an agent. */
export interface InspectedAgent {
  readonly workflow: Inspected;
  session(options: { store: Store; id: string }): { run(prompt: string, options: never): Promise<unknown> };
}

export interface InspectOptions {
  store: Store;
  /** With it, the page draws the whole graph, and can start and act on this workflow's runs, or chat with this agent. */
  workflow?: Inspected | InspectedAgent | undefined;
  /** The default is any free port. */
  port?: number | undefined;
  /** The `deps` of the runs that the page starts, resumes or forks. A function is called with each run's user. */
  deps?: DepsOption;
  /** What `evaluate` gave, for the page to show. */
  report?: object | undefined;
}

/** The options once they are checked, with an agent apart from its workflow. */
export interface ServerOptions extends InspectOptions {
  workflow: Inspected | undefined;
  agent: InspectedAgent | undefined;
}

export interface Inspector {
  /** The page's address. It holds the secret token, so whoever has it on this machine can read and resume runs. */
  readonly url: string;
  /** Stops serving, and aborts the runs that the page started, which stay resumable. The store stays open. */
  close(): Promise<void>;
}
