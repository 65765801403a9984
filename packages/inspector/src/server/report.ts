// The evaluation reports that the page shows: those given to `inspect`, or the last that a person opened.
import { invalid } from "@loopwright/base";
import {
  type CaseResult,
  changeOf,
  comparisonOf,
  confusionsOf,
  isWrong,
  plotLayout,
  type Report,
  summaryTable,
  titleOf,
  toReports,
} from "@loopwright/batch";
import type { ReportView } from "../report-views.ts";
import { pageOf } from "./paging.ts";
import type { Runs } from "./runs.ts";

/** Which cases to list: those of the report at `index`, and with a `field` only those that concern it. */
export interface CaseChoice {
  index: number | undefined;
  list: string | undefined;
  field: string | undefined;
  offset: number;
}

export function holdReport(given: object | undefined, runs: Runs) {
  let reports = given === undefined ? [] : withOwnTitles(toReports(given, "The `report` given to inspect"));

  async function withRun<Case extends { runId?: string | undefined }>(result: Case) {
    return { ...result, isStored: !!result.runId && !!(await runs.find(result.runId)) };
  }

  async function casesOf(report: Report, choice: CaseChoice): Promise<Pick<ReportView, "counts" | "cases">> {
    const hasField = (values: readonly { path: string }[]) =>
      !choice.field || values.some(({ path }) => path === choice.field);
    const wrong = report.cases.filter((result) => isWrong(result) && hasField(result.wrong));
    const comparison = comparisonOf(report, reports, []);
    const changes = (list: "worse" | "better") =>
      comparison?.[list].map(changeOf).filter(({ values }) => hasField(values));
    const [worse, better] = [changes("worse"), changes("better")];
    const counts = { worse: worse?.length, better: better?.length, wrong: wrong.length };

    const list = choice.list ?? (worse?.length ? "worse" : better?.length ? "better" : "wrong");
    if (worse && better && (list === "worse" || list === "better")) {
      const page = pageOf(list === "worse" ? worse : better, choice.offset);
      const items = page.items.map(async (change) => {
        return { ...change, before: await withRun(change.before), after: await withRun(change.after) };
      });
      return { counts, cases: { list, ...page, items: await Promise.all(items) } };
    }
    const page = pageOf(wrong, choice.offset);
    const items = page.items.map(({ got, expected, status, ...shown }: CaseResult) => withRun(shown));
    return { counts, cases: { list: "wrong", ...page, items: await Promise.all(items) } };
  }

  return {
    exists: () => reports.length > 0,

    /** The oldest comes first, and the others are compared with it. If a text is no report, what was open stays. */
    open(texts: readonly string[]): void {
      try {
        const files = texts.map((text) => toReports(JSON.parse(text), "This file"));
        reports = withOwnTitles(files.sort(([a], [b]) => (a?.createdAt ?? 0) - (b?.createdAt ?? 0)).flat());
      } catch (error) {
        const notJson = "This file is not JSON. Save a report with: loopwright eval flow.ts cases.csv -o report.json";
        throw invalid(error instanceof SyntaxError ? notJson : (error as Error).message);
      }
    },

    async view(choice: CaseChoice): Promise<ReportView | undefined> {
      const index = Math.min(choice.index ?? 1, reports.length - 1);
      const report = reports[index];
      if (!report) return undefined;
      return {
        workflow: report.workflow,
        createdAt: report.createdAt,
        index,
        titles: reports.map(titleOf),
        table: summaryTable(reports),
        verdicts: reports.flatMap((one) => comparisonOf(one, reports, [])?.verdict ?? []),
        stopped: reports.flatMap((one) => (one.stopped ? { title: titleOf(one), why: one.stopped.message } : [])),
        fields: Object.keys(report.fields),
        plot: plotLayout(reports),
        confusions: confusionsOf(report),
        ...(await casesOf(report, choice)),
      };
    },
  };
}

/** Two versions of a prompt have the same model, so their reports are numbered. */
function withOwnTitles(reports: readonly Report[]): Report[] {
  return reports.map((report, index) => {
    const isShared = reports.some((other, at) => at !== index && titleOf(other) === titleOf(report));
    return isShared ? { ...report, model: `${titleOf(report)} #${index + 1}` } : report;
  });
}
