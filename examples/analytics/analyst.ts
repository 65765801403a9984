// An agent that answers questions about a product's users with SQL and charts.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { agent, tool } from "loopwright/nodes";
import { z } from "zod";
import { drawChart } from "./chart.ts";
import { query, TABLES } from "./database.ts";

export function analyst({ database, charts, today }: { database: string; charts: string; today: string }) {
  const runSql = tool({
    name: "run_sql",
    description: "Run one SQLite SELECT and get its rows. The database is read-only.",
    input: z.object({ sql: z.string() }),
    timeoutMs: 10_000,
    run: ({ sql }, { signal }) => query(database, sql, signal),
  });

  // It takes a query, not numbers, so that no figure in a chart has been copied out by a model.
  const renderChart = tool({
    name: "render_chart",
    description: "Draw the rows of a SELECT as a chart in an SVG file. Gives the file's path and the rows.",
    input: z.object({
      type: z.enum(["bar", "line", "pie"]),
      title: z.string().min(1).max(100),
      sql: z.string().describe("A SELECT of two named columns: a label, then a number."),
    }),
    timeoutMs: 30_000,
    run: async ({ type, title, sql }, { signal, key, emit }) => {
      const rows = await query(database, sql, signal);
      const name = title.toLowerCase().match(/[a-z\d]+/g) ?? ["chart"];
      const file = join(charts, `${name.join("-")}-${key.slice(0, 6)}.svg`);
      const svg = await drawChart(type, title, rows);
      await mkdir(charts, { recursive: true });
      await writeFile(file, svg);
      // The inspector shows an image that an event holds. As part of the result, it would be sent to the model too.
      emit({ type: "chart", title, svg });
      return { file, rows };
    },
  });

  return agent({
    name: "analyst",
    tools: [runSql, renderChart],
    system: `You answer questions about a product's users, from this SQLite database:
${TABLES}
Dates are text, such as '${today}', which is today. The data ends yesterday.
A user is active on a day when they have a row in visits.
"Last week" is the 7 days before today, and "the last month" is the 30 days before today.
Give only figures that a tool returned. After drawing a chart, give its file's path.`,
  });
}
