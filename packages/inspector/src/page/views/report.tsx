// An evaluation's reports: their scores, the plot, the confusions, and the cases that are wrong, better or worse.
import { useState } from "preact/hooks";
import type { ReportView } from "../../report-views.ts";
import { type Address, changeAddress } from "../address.ts";
import { dateText, formatNumber, plural } from "../format.ts";
import { useAction, useLoaded } from "../requests.ts";
import { ErrorText, Headings, Paged, Pending, Select } from "../widgets.tsx";
import { SharePlot } from "./plot.tsx";
import { Answer, ChangedCaseCard, WrongCaseCard } from "./report-cases.tsx";

export function Report({ address }: { address: Address }) {
  const { model, list, field = "" } = address;
  const offset = Number(address.case ?? 0);
  const [opened, setOpened] = useState(0);
  const loaded = useLoaded<ReportView | null>("report", { index: model, list, field, offset }, { version: opened });
  const report = loaded.latest;
  const open = useAction("report", () => {
    changeAddress({ model: undefined, list: undefined, field: undefined, case: undefined });
    setOpened(opened + 1);
  });
  function openFiles(input: HTMLInputElement) {
    const files = [...(input.files ?? [])];
    // Otherwise a file that has been saved again could not be chosen again.
    input.value = "";
    if (files.length) open.send(async () => ({ texts: await Promise.all(files.map((file) => file.text())) }));
  }

  return (
    <section class="sheet report" aria-label="Evaluation">
      <header>
        <h2>
          {report ? `Evaluation of ${report.workflow}` : "Evaluation"}{" "}
          <small class="muted">{report && dateText(report.createdAt)}</small>
        </h2>
        <label class="button file">
          Open reports…
          <input type="file" accept=".json" multiple onChange={({ currentTarget }) => openFiles(currentTarget)} />
        </label>
      </header>
      <ErrorText text={open.error?.message} />
      {loaded.value === null && (
        <p class="muted">
          Save one with <code>loopwright eval flow.ts cases.csv -o report.json</code>, and open it here. Choose two at
          once to compare them.
        </p>
      )}
      {report === undefined && loaded.value === undefined && <Pending of={loaded} />}
      {report && (
        <>
          {report.stopped.map(({ title, why }) => (
            <p key={title} class="complaint">
              {title} stopped early, so its score is too low: {why}
            </p>
          ))}
          {report.verdicts.map((verdict) => (
            <p key={verdict} class="verdict">
              {verdict}
            </p>
          ))}
          <div class="figures">
            <div>
              <Scores table={report.table} />
              <Confusions report={report} />
            </div>
            {report.plot && <SharePlot plot={report.plot} />}
          </div>
          <Cases report={report} field={field} offset={offset} />
        </>
      )}
    </section>
  );
}

function Scores({ table: [header = [], ...rows] }: { table: string[][] }) {
  return (
    <table aria-label="Scores">
      <Headings titles={["", ...header.slice(1)]} />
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

function Confusions({ report: { confusions, titles, index } }: { report: ReportView }) {
  if (confusions.length === 0) return null;
  return (
    <div>
      <h3>Commonest confusions{titles.length > 1 && ` of ${titles[index]}`}</h3>
      <table class="answers" aria-label="Confusions">
        <Headings titles={["Value", "Expected", "Got", "Cases"]} />
        <tbody>
          {confusions.map(({ path, expected, got, count }, at) => (
            <tr key={at}>
              <th scope="row" class="code">
                {path}
              </th>
              <td>
                <Answer value={expected} />
              </td>
              <td>
                <Answer value={got} />
              </td>
              <td>{formatNumber(count)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Cases({ report, field, offset }: { report: ReportView; field: string; offset: number }) {
  const { cases, counts, titles, index, fields } = report;
  const paging = { offset, onMove: (at: number) => changeAddress({ case: at }) };
  const choose = (change: Address) => changeAddress({ ...change, case: undefined });
  return (
    <>
      <div class="case-lists">
        <div class="tabs">
          {Object.entries(counts).map(
            ([list, count]) =>
              count !== undefined && (
                <button type="button" key={list} aria-pressed={cases.list === list} onClick={() => choose({ list })}>
                  {plural(count, `${list} case`)}
                </button>
              ),
          )}
        </div>
        {titles.length > 1 && (
          <Select
            label="Variant"
            value={String(index)}
            options={[...titles.entries()]}
            onChoose={(model) => choose({ model })}
          />
        )}
        <Select
          label="Field"
          value={field}
          options={[["", "Any field"], ...fields.map((name) => [name, name] as const)]}
          onChoose={(field) => choose({ field, list: cases.list })}
        />
      </div>
      {cases.list === "wrong" ? (
        <Paged {...paging} page={cases}>
          {(result, at) => <WrongCaseCard key={`${result.line} ${at}`} result={result} />}
        </Paged>
      ) : (
        <Paged {...paging} page={cases}>
          {(change, at) => (
            <ChangedCaseCard
              key={`${change.line} ${at}`}
              change={change}
              titles={[titles[0] ?? "", titles[index] ?? ""]}
            />
          )}
        </Paged>
      )}
      {cases.total === 0 && (
        <p class="muted">
          No case is {cases.list}
          {field && ` in ${field}`}.
        </p>
      )}
    </>
  );
}
