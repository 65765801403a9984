// What the list says of a run that only its log knows. The logs are read one at a time, so that they hold up nothing else.
import type { RunSummary } from "@loopwright/engine";
import { useEffect, useState } from "preact/hooks";
import type { RunMarks } from "../../views.ts";
import { request } from "../requests.ts";

let turn: Promise<unknown> = Promise.resolve();

export function useMarks({ id, status, revision, usage, labels }: RunSummary, isOwn: boolean): Partial<RunMarks> {
  const [marks, setMarks] = useState<RunMarks>();
  const mayHaveDoubts = !!(usage.requests || usage.cacheHits || labels?.document);
  const isWorthReading = status !== "running" && (mayHaveDoubts || status === "paused" || (isOwn && status !== "done"));
  useEffect(() => {
    let isShown = isWorthReading;
    turn = turn.then(async () => {
      // A run that cannot be read gives its error when it is opened.
      const read = isShown ? await request<RunMarks>("marks", { id }).catch(() => undefined) : undefined;
      if (isShown) setMarks(read);
    });
    return () => {
      isShown = false;
    };
  }, [id, revision, status]);
  return (isWorthReading && marks) || {};
}
