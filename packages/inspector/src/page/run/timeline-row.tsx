import type { StepRow } from "../../views.ts";
import { cost, duration, formatNumber, plural, rowName } from "../format.ts";
import { StatusIcon } from "../widgets.tsx";

export const ROW_HEIGHT = 30;

interface Props {
  row: StepRow;
  /** Absent when there is nothing to unfold. */
  open: boolean | undefined;
  chosen: boolean;
  /** The longest time of any row, which a full bar stands for. */
  slowest: number;
  /** The last column shows cost, not tokens. */
  priced: boolean;
}

const REVIEWS = { passed: "passed", unsure: "for review", spot_check: "spot check" };

/** What is worth noticing about a row, each with its colour. */
function tagsOf(row: StepRow): [text: string | false | 0 | undefined, tone: string][] {
  const { status, depth, cancelled, handled, failedParts, toolErrors, retries, heals, doubts, cacheHits } = row;
  const download = status === "running" && row.download;
  const times = (n: number) => (n > 1 ? ` ×${n}` : "");
  return [
    [status === "failed" && (handled ? "failed, handled" : depth > 0 && "failed"), "failed"],
    [status === "aborted" && depth > 0 && (cancelled ? "cancelled" : "stopped"), "aborted"],
    [failedParts && `${formatNumber(failedParts)} failed`, "failed"],
    [toolErrors && plural(toolErrors, "tool error"), "failed"],
    [row.cutResults && `result cut${times(row.cutResults)}`, "repaired"],
    [row.contextCuts && `context cut${times(row.contextCuts)}`, "repaired"],
    [row.rejectedSignals && `signal rejected${times(row.rejectedSignals)}`, "failed"],
    [retries && plural(retries, "retry", "retries"), "failed"],
    [doubts && plural(doubts, "doubt"), "repaired"],
    [row.review && REVIEWS[row.review], row.review === "passed" ? "done" : "question"],
    [download && `downloading ${Math.floor((100 * download.done) / download.total)}%`, "running"],
    [heals && `${status === "done" ? "healed" : "healing"}${times(heals)}`, "repaired"],
    [cacheHits && `cached${times(cacheHits)}`, "done"],
  ];
}

export function TimelineRow({ row, open, chosen, slowest, priced }: Props) {
  const { id, depth, name, status, step, ms, tokens, tools, progress } = row;
  return (
    <div
      id={`row-${id}`}
      class="row"
      role="treeitem"
      tabIndex={-1}
      aria-level={depth + 1}
      aria-selected={chosen}
      aria-expanded={open}
      style={{ height: `${ROW_HEIGHT}px` }}
      onFocus={(event) => event.currentTarget.closest<HTMLElement>(".rows")?.focus()}
    >
      <span class="ordinal">{id > 0 && step}</span>
      <span class="twist" style={{ marginLeft: `${Math.min(depth, 8) * 12}px` }} />
      <StatusIcon status={status} />
      <span class="name" title={name}>
        {rowName(row)}
      </span>
      <span class="notes">
        {tagsOf(row).map(([text, tone]) =>
          text ? (
            <small key={text} class={`tag ${tone}`}>
              {text}
            </small>
          ) : null,
        )}
        {progress && <small>{`${formatNumber(progress.done)} of ${formatNumber(progress.total)}`}</small>}
        {row.answeredBy && (
          <small class="tools" title={`Answered by ${row.answeredBy}`}>
            {row.answeredBy}
          </small>
        )}
        {tools && (
          <small class="tools" title={tools.join(", ")}>
            {tools.join(", ")}
          </small>
        )}
      </span>
      <span class="column">
        {ms !== undefined && duration(ms)}
        {ms !== undefined && ms >= 1 && <i style={{ width: `${(100 * ms) / slowest}%` }} />}
      </span>
      <span class="column">{priced ? cost(row) : tokens && formatNumber(tokens)}</span>
    </div>
  );
}
