// An evaluation's report: its scores, and its wrong cases, each with a link to its run.
import { useState } from "preact/hooks";
import type { ReportView, WrongCase } from "../../views.ts";
import { type Address, changeAddress, linkTo } from "../address.ts";
import { cost, dateText, joinFacts, plural } from "../format.ts";
import { useAction, useLoaded } from "../requests.ts";
import { Part } from "../step/card.tsx";
import { JsonTree, Value } from "../values/json-tree.tsx";
import { ErrorText, Paged, Pending, Select } from "../widgets.tsx";

export function Report({ address }: { address: Address }) {
  const { model = "0", field = "" } = address;
  const offset = Number(address.case ?? 0);
  const [opened, setOpened] = useState(0);
  const loaded = useLoaded<ReportView | null>("report", { index: model, field, offset }, { version: opened });
  const report = loaded.latest;
  const open = useAction("report", () => {
    changeAddress({ model: undefined, field: undefined, case: undefined });
    setOpened(opened + 1);
  });

  return (
    <section class="sheet report" aria-label="Evaluation">
      <header>
        <h2>
          {report ? `Evaluation of ${report.workflow}` : "Evaluation"}{" "}
          <small class="muted">{report && dateText(report.createdAt)}</small>
        </h2>
        <label>
          Open a report{" "}
          <input
            type="file"
            accept=".json"
            onChange={({ currentTarget: { files } }) =>
              files?.[0] && open.send(async () => ({ text: await files[0]?.text() }))
            }
          />
        </label>
      </header>
      <ErrorText text={open.error?.message} />
      {loaded.value === null && (
        <p class="muted">
          Save one with <code>loopwright eval flow.ts cases.csv -o report.json</code>, and open it here.
        </p>
      )}
      {report === undefined && loaded.value === undefined && <Pending of={loaded} />}
      {report && (
        <>
          <Scores table={report.table} />
          {report.verdicts.map((verdict) => (
            <p key={verdict}>{verdict}</p>
          ))}
          {report.stopped && <p class="complaint">It stopped early, so its score is too low: {report.stopped}</p>}
          <div class="buttons">
            <h3>{plural(report.cases.total, "wrong case")}</h3>
            {report.titles.length > 1 && (
              <Select
                label="Model"
                value={model}
                options={[...report.titles.entries()]}
                onChoose={(model) => changeAddress({ model, case: undefined })}
              />
            )}
            <Select
              label="Field"
              value={field}
              options={[["", "Any field"], ...report.fields.map((name) => [name, name] as const)]}
              onChoose={(field) => changeAddress({ field, case: undefined })}
            />
          </div>
          <Paged page={report.cases} offset={offset} onMove={(at) => changeAddress({ case: at })}>
            {(result, at) => <Case key={`${result.line} ${at}`} result={result} />}
          </Paged>
        </>
      )}
    </section>
  );
}

function Scores({ table: [header = [], ...rows] }: { table: string[][] }) {
  return (
    <table aria-label="Scores">
      <thead>
        <tr>
          {header.map((title, index) => (
            <th key={index} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([label = "", ...figures]) => (
          <tr key={label}>
            <th scope="row" class={label.startsWith(" ") ? "code indented" : ""}>
              {label}
            </th>
            {figures.map((figure, index) => (
              <td key={index}>{figure}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Case({ result }: { result: WrongCase }) {
  const { line, input, score, wrong, reason, error, usage, runId, isStored } = result;
  return (
    <article class="card" aria-label={`Case ${line}`}>
      <header>
        <strong>Case {line}</strong>
        <span class="muted facts">{joinFacts(`score ${+score.toFixed(2)}`, cost(usage))}</span>
        {isStored ? (
          <a href={linkTo({ run: runId })}>Open its run</a>
        ) : (
          <span class="muted">{runId ? "its run is not in this store" : "its run was not stored"}</span>
        )}
      </header>
      <Part label="input">
        <JsonTree value={input} />
      </Part>
      {error && (
        <Part label={error.code} tone="failed">
          <Value value={error.message} />
        </Part>
      )}
      {reason && (
        <Part label="reason for the score">
          <Value value={reason} />
        </Part>
      )}
      {!error &&
        wrong.map(({ path, expected, got }) => (
          <div key={path} class="beside">
            <Part label="expected" tone="reply">
              <JsonTree value={{ [path]: expected }} />
            </Part>
            <Part label="got" tone="failed">
              <JsonTree value={{ [path]: got }} />
            </Part>
          </div>
        ))}
    </article>
  );
}
