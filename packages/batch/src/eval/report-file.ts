// Reports on disk: JSON to compare with later, and HTML to read.

import { checkRules, invalid, is, parseJson } from "@loopwright/base";
import { checkWritable, openSource, wholeTextOf, writeWhole } from "@loopwright/documents";
import { z } from "zod";
import type { Report } from "./types.ts";

const Counters = z.record(z.string(), z.number());
const Values = z.record(z.string(), z.unknown());
const Problem = z.object({ code: z.string(), message: z.string() });
const SavedReport = z.object({
  format: z.literal(1),
  workflow: z.string(),
  model: z.string().optional(),
  createdAt: z.number(),
  ms: z.number(),
  score: z.number(),
  fields: Counters,
  automatic: z.object({ share: z.number(), score: z.number() }).optional(),
  usage: Counters,
  scoreUsage: Counters,
  stopped: Problem.optional(),
  cases: z.array(
    z.object({
      line: z.number(),
      input: Values,
      expected: Values,
      status: z.enum(["done", "paused", "failed", "skipped"]),
      got: Values.optional(),
      score: z.number(),
      wrong: z.array(z.object({ path: z.string(), expected: z.unknown(), got: z.unknown() })),
      reason: z.string().optional(),
      error: Problem.optional(),
      confidence: z.number().optional(),
      usage: Counters,
      runId: z.string().optional(),
    }),
  ),
});

/** The reports in a saved value, which is one report or a list with one for each model. `name` is for errors. */
export function toReports(saved: unknown, name: string): Report[] {
  const reports = [saved].flat();
  for (const report of reports.length > 0 ? reports : [undefined]) {
    const [issue] = SavedReport.safeParse(report).error?.issues ?? [];
    if (!issue) continue;
    if (Object(report).format > 1) throw invalid(`${name} is a report of a newer Loopwright. Upgrade to open it.`);
    const problem = `${name} is not an evaluation report (${[issue.path.join("."), issue.message].filter(Boolean).join(": ")}).`;
    throw invalid(`${problem} Save one with: loopwright eval flow.ts cases.csv -o report.json`);
  }
  return reports as Report[];
}

export async function readReports(path: string): Promise<Report[]> {
  return toReports(parseJson(await wholeTextOf(await openSource(path, path), undefined), path), path);
}

/** Fails now if a report could not be saved there. */
export async function checkReportPath(path: string): Promise<void> {
  reportFormatOf(path);
  await checkWritable(path);
}

function reportFormatOf(path: string): "json" | "html" {
  if (/\.(json|html?)$/i.test(path)) return /\.json$/i.test(path) ? "json" : "html";
  throw invalid(`Cannot write ${path}: a report's name must end in .html or .json.`);
}

type OneOrMore = Report<unknown> | readonly Report<unknown>[];

/**
 * Saves a report, or several side by side, as .json or as one .html page that needs no other file.
 *
 * @example
 * ```ts
 * import { type Report, writeReport } from "loopwright/batch";
 *
 * const save = (report: Report, baseline: Report) => writeReport("report.html", report, { baseline });
 * ```
 */
export async function writeReport(path: string, report: OneOrMore, options: { baseline?: OneOrMore | undefined } = {}) {
  checkRules("writeReport()", options, { baseline: is.anything });
  const reports = toReports(report, "The second argument of writeReport()");
  if (reportFormatOf(path) === "json") return writeWhole(path, [`${JSON.stringify(report, null, 2)}\n`]);
  const { toHtml } = await import("./html.ts");
  return writeWhole(path, [toHtml(reports, options.baseline ? toReports(options.baseline, '"baseline"') : [])]);
}
