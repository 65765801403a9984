import type { Agent } from "@loopwright/agents";
import type { DepsOption, Runnable, Store, Workflow } from "@loopwright/engine";

export interface InspectOptions {
  store: Store;
  /** With it, the page draws the whole graph, and can start and act on this workflow's runs, or chat with this agent. */
  workflow?: Runnable | undefined;
  /** The default is any free port. */
  port?: number | undefined;
  /** The `deps` of the runs that the page starts, resumes or forks. A function is called with each run's user. */
  deps?: DepsOption;
  /** What `evaluate` gave, for the page to show. */
  report?: object | undefined;
  /** For the reviewer's desk, which is at the page's address followed by "desk". */
  desk?: DeskOptions | undefined;
}

export interface DeskOptions {
  /** The folder in which to look for documents that have been moved since they were read. */
  files?: string | undefined;
  /** These shape the sheet of results, as they do in `writeTable`. */
  rows?: string | undefined;
  cite?: boolean | undefined;
}

/** The options once they are checked, with an agent apart from its workflow. */
export interface ServerOptions extends InspectOptions {
  workflow: Workflow | undefined;
  agent: Agent<unknown> | undefined;
}

export interface Inspector {
  /** The page's address. It holds the secret token, so whoever has it on this machine can read and resume runs. */
  readonly url: string;
  /** Stops serving, and aborts the runs that the page started, which stay resumable. The store stays open. */
  close(): Promise<void>;
}
