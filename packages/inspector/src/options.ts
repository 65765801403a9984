import type { Deps, Graph, Store } from "loopwright";

/** What the inspector needs of a workflow, whatever its state and its dependencies are. */
export interface Inspected {
  readonly graph: Graph;
  check(id: string, options: { store: Store }): Promise<unknown>;
  resume(id: string, options: never): Promise<unknown>;
  fork(id: string, options: never): Promise<unknown>;
}

export interface InspectOptions {
  store: Store;
  /** With it, the page draws the whole graph, and can answer, resume and fork this workflow's runs. */
  workflow?: Inspected | undefined;
  /** The default is any free port. */
  port?: number | undefined;
  /** The `deps` of the runs that the page resumes or forks. */
  deps?: Deps | undefined;
}

export interface Inspector {
  /** The page's address. It holds the secret token, so whoever has it on this machine can read and resume runs. */
  readonly url: string;
  /** Stops serving, and aborts the runs that the page set going, which stay resumable. The store stays open. */
  close(): Promise<void>;
}
