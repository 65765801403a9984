// A stand-in for a model. Its queries and wording are written in advance; its figures are read from the tools' results.
import type { ModelRequest } from "loopwright/nodes";
import { scripted } from "loopwright/testing";

export const QUESTIONS = ["How many active users did we have last week?", "Chart signups per day for the last month"];

const lastResult = ({ messages }: ModelRequest) => JSON.parse(String(messages.at(-1)?.content));

export function script(today: string) {
  const inLast = (days: number) => `BETWEEN date('${today}', '-${days} days') AND date('${today}', '-1 day')`;
  return scripted([
    { tool: "run_sql", args: { sql: `SELECT count(DISTINCT user_id) AS active FROM visits WHERE day ${inLast(7)}` } },
    (request) => `We had ${lastResult(request)[0].active} active users last week.`,
    {
      tool: "render_chart",
      args: {
        type: "line",
        title: "Signups per day",
        sql: `SELECT signed_up_on AS day, count(*) AS signups FROM users WHERE signed_up_on ${inLast(30)} GROUP BY 1`,
      },
    },
    (request) => {
      const { file, rows }: { file: string; rows: { signups: number }[] } = lastResult(request);
      const total = rows.reduce((sum, { signups }) => sum + signups, 0);
      return `There were ${total} signups in ${rows.length} days. The chart is in ${file}`;
    },
  ]);
}
