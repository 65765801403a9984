// What the server sends of an evaluation, and the page shows.
import type { CaseResult, ChangedCase, confusionsOf, PlotLayout } from "@loopwright/batch";
import type { Page } from "./views.ts";

export interface ReportView {
  workflow: string;
  createdAt: number;
  /** The variant whose cases and confusions are shown. */
  index: number;
  /** One for each variant. */
  titles: string[];
  /** The first row is the header. */
  table: string[][];
  /** How each later variant compares with the first. */
  verdicts: string[];
  stopped: { title: string; why: string }[];
  fields: string[];
  plot: PlotLayout | undefined;
  confusions: ReturnType<typeof confusionsOf>;
  /** The first variant has nothing to be better or worse than. */
  counts: { worse: number | undefined; better: number | undefined; wrong: number };
  cases: ({ list: "wrong" } & Page<WrongCase>) | ({ list: "worse" | "better" } & Page<ChangedCaseView>);
}

/** `isStored` says that its run is in the inspector's store. */
export type CaseRun = { runId?: string | undefined; isStored: boolean };
export type WrongCase = Omit<CaseResult, "got" | "expected" | "status"> & CaseRun;
export type ChangedCaseView = ChangedCase & { before: CaseRun; after: CaseRun };
