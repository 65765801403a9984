// A model's answer beside its source. Choosing a value marks its quote, and choosing a quote finds its value.
import { isEqual } from "@loopwright/base";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { GroundedAnswer, RunView, StepRow } from "../../views.ts";
import { changeAddress } from "../address.ts";
import { confidenceText, formatNumber, pathText, plural, startsWith, stepPathText } from "../format.ts";
import { useLoaded } from "../requests.ts";
import { findAll, nearestPhrase } from "../values/find.ts";
import { JsonTree } from "../values/json-tree.tsx";
import { TextViewer } from "../values/text-viewer.tsx";
import { Empty, moveFocus, Pager, Pending } from "../widgets.tsx";
import { type AnswerValue, searchTextOf, valuesOf } from "./grounded-values.ts";

const VERDICTS = {
  rejected: { tone: "failed", heading: "Rejected: not in the source, so left out" },
  unsure: { tone: "repaired", heading: "Unsure: worth a look" },
  quoted: { tone: "done", heading: "The rest of the answer" },
  unquoted: { tone: "aborted", heading: "The rest of the answer" },
};

export function Grounded({ run, row, index }: { run: RunView; row: StepRow; index: number }) {
  const loaded = useLoaded<GroundedAnswer>("grounded", { id: run.id, row: row.id, index });
  const answer = loaded.latest;
  if (!answer || loaded.error) return <Pending of={loaded} />;
  const total = row.grounded ?? answer.total;
  return (
    <>
      {total > 1 && (
        <div class="toolbar">
          <span>Answer of {stepPathText(answer.path)}</span>
          <Pager offset={index} total={total} onMove={(answer) => changeAddress({ answer })} />
        </div>
      )}
      <Remarks answer={answer} />
      <AnswerAndSource answer={answer} />
    </>
  );
}

/** The doubts about the answer as a whole, and whether it is the one that the run went on with. */
function Remarks({ answer: { doubts, settled, output } }: { answer: GroundedAnswer }) {
  const general = doubts.filter(({ path }) => path.length === 0);
  if (!settled && general.length === 0) return null;
  const isCorrected = settled?.by === "person" && !isEqual(settled.answer, output);
  return (
    <div class="remarks repaired">
      {general.map(({ reason }) => (
        <p key={reason}>{reason}</p>
      ))}
      {settled?.by === "next model" && <p>This answer was not used: the next model of the cascade was asked.</p>}
      {settled?.by === "person" && !isCorrected && <p>A person checked this answer, and kept it.</p>}
      {isCorrected && (
        <details>
          <summary>A person corrected this answer. The run went on with theirs.</summary>
          <JsonTree value={settled.answer} />
        </details>
      )}
    </div>
  );
}

function AnswerAndSource({ answer }: { answer: GroundedAnswer }) {
  const { source } = answer;
  const values = useMemo(() => valuesOf(answer), [answer]);
  const marks = useMemo(
    () => values.flatMap(({ span, verdict }) => (span ? [{ ...span, class: verdict }] : [])),
    [values],
  );
  const [picked, choose] = useState<AnswerValue>();
  const chosen = picked && values.includes(picked) ? picked : values[0];
  const near = useMemo(
    () => (chosen?.verdict === "rejected" ? nearestPhrase(source ?? "", searchTextOf(chosen.value)) : ""),
    [chosen],
  );
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (picked) list.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }, [picked]);

  /** Values can share a quote, and each click goes on to the next of them. */
  function chooseAt(offset: number) {
    const here = values.filter(({ span }) => span && span.start <= offset && offset < span.end);
    choose(here[(here.indexOf(chosen as AnswerValue) + 1) % here.length] ?? chosen);
  }

  return (
    <div class="grounded">
      <div class="values">
        <p class="buttons">
          {Object.entries(VERDICTS).map(([verdict, { tone }]) => {
            const n = values.filter((value) => value.verdict === verdict).length;
            return (
              n > 0 && (
                <span key={verdict} class={`tag ${tone}`}>
                  {formatNumber(n)} {verdict === "unquoted" ? "not looked for" : verdict}
                </span>
              )
            );
          })}
          <small class="muted">{confidenceText(answer.confidence)}</small>
        </p>
        {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot scroll as a flex item */}
        <div ref={list} role="group" aria-label="Values" onKeyDown={(event) => moveFocus(event)?.click()}>
          {values.map((value, at) => {
            const { heading } = VERDICTS[value.verdict];
            const isFirst = heading !== VERDICTS[values[at - 1]?.verdict as "quoted"]?.heading;
            return [
              isFirst && (
                <h4 key={heading}>{at === 0 && heading === VERDICTS.quoted.heading ? "The answer" : heading}</h4>
              ),
              <ValueButton key={at} value={value} chosen={value === chosen} onChoose={choose} />,
            ];
          })}
        </div>
      </div>
      <div class="source">
        {chosen && (
          <p class={`evidence ${VERDICTS[chosen.verdict].tone}`} aria-live="polite">
            {evidenceOf(chosen, answer, near)}
          </p>
        )}
        {source === undefined ? (
          <Empty title="No source">This answer was voted on, but was given no source to quote.</Empty>
        ) : (
          <TextViewer
            text={source}
            label="source"
            marks={marks}
            chosen={chosen?.span}
            search={near}
            onMarkClick={chooseAt}
          />
        )}
      </div>
    </div>
  );
}

function ValueButton({
  value: item,
  chosen,
  onChoose,
}: {
  value: AnswerValue;
  chosen: boolean;
  onChoose: (value: AnswerValue) => void;
}) {
  const { path, value, verdict } = item;
  const text = value === undefined ? "(left out)" : typeof value === "string" ? value : JSON.stringify(value);
  return (
    <button
      type="button"
      class={`value ${verdict} ${VERDICTS[verdict].tone}`}
      aria-pressed={chosen}
      tabIndex={chosen ? 0 : -1}
      onClick={() => onChoose(item)}
    >
      <code>{pathText(path) || "the answer"}</code>
      <small>{verdict === "unquoted" ? "not looked for" : verdict}</small>
      <span>{text}</span>
    </button>
  );
}

/** Says in words how far the source supports a value. */
function evidenceOf(
  { path, verdict, span }: AnswerValue,
  { source = "", doubts }: GroundedAnswer,
  near: string,
): string {
  if (verdict === "rejected") {
    return `The model gave this value, but the source does not have it. ${near ? `The nearest words are “${near}”.` : "It has none of its words."}`;
  }
  const own = doubts.filter((doubt) => doubt.path.length > 0 && startsWith(path, doubt.path));
  const doubt = own.map(({ reason }) => `${reason} `).join("");
  if (!span) return `${doubt}Nothing in the source was checked for this value: it is the model's judgement.`;
  const line = source.slice(0, span.start).split("\n").length;
  const others = findAll(source, source.slice(span.start, span.end), 101).length - 1;
  const elsewhere =
    others > 0 ? ` The same text occurs in ${others > 99 ? "many other places" : plural(others, "other place")}.` : "";
  return `${doubt}Quoted from ${span.page ? `page ${span.page}, ` : ""}line ${formatNumber(line)}, ${Math.round((100 * span.start) / source.length)}% of the way through.${elsewhere}`;
}
