// The evaluation report that the page shows: the one given to `inspect`, or the last one that a person opened.
import { invalid } from "@loopwright/base";
import { comparisonOf, isWrong, summaryTable, titleOf, toReports } from "@loopwright/batch";
import type { ReportView } from "../views.ts";
import { pageOf } from "./paging.ts";
import type { Runs } from "./runs.ts";

export function holdReport(given: object | undefined, runs: Runs) {
  let reports = given === undefined ? [] : toReports(given, "The `report` given to inspect");

  return {
    exists: () => reports.length > 0,

    /** If the text is not a report, the one that was open stays. */
    open(text: string): void {
      try {
        reports = toReports(JSON.parse(text), "This file");
      } catch (error) {
        const notJson = "This file is not JSON. Save a report with: loopwright eval flow.ts cases.csv -o report.json";
        throw invalid(error instanceof SyntaxError ? notJson : (error as Error).message);
      }
    },

    /** The wrong cases are those of the report at `index`, and with `field` only those that got that field wrong. */
    async view(choice: { index: number; field: string | undefined; offset: number }): Promise<ReportView | undefined> {
      const { index, field, offset } = choice;
      const report = reports[index] ?? reports[0];
      if (!report) return undefined;
      const wrong = report.cases.filter(
        (result) => isWrong(result) && (!field || result.wrong.some(({ path }) => path === field)),
      );
      const { items, ...page } = pageOf(wrong, offset);
      const cases = items.map(async ({ line, input, score, wrong, reason, error, usage, runId }) => {
        const isStored = !!runId && !!(await runs.find(runId));
        return { line, input, score, wrong, reason, error, usage, runId, isStored };
      });
      return {
        workflow: report.workflow,
        createdAt: report.createdAt,
        titles: reports.map(titleOf),
        table: summaryTable(reports),
        verdicts: reports.flatMap((one) => comparisonOf(one, reports, [])?.verdict ?? []),
        stopped: report.stopped?.message,
        fields: Object.keys(report.fields),
        cases: { ...page, items: await Promise.all(cases) },
      };
    },
  };
}
