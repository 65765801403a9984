import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryStore } from "loopwright";
import { answerQuestions, batch, evaluate, readTable, writeQuestions, writeTable } from "loopwright/batch";
import { expect, onTestFinished, test } from "vitest";
import flow from "./flow.ts";
import { keywordModel } from "./script.ts";

const near = (name) => join(import.meta.dirname, name);

async function rowsOf(path) {
  const rows = [];
  for await (const row of readTable(path)) rows.push(row);
  return rows;
}

test("tickets are sorted, a person decides the doubtful ones, and those become cases", async () => {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-tickets-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [sorted, review, cases] = ["sorted.xlsx", "review.jsonl", "corrected.csv"].map((name) => join(folder, name));
  const options = { store: memoryStore(), model: keywordModel() };

  await writeTable(sorted, batch(flow, readTable(near("tickets.csv")), options));
  expect(await writeQuestions(review, { store: options.store })).toBe(3);
  const filled = (await rowsOf(review)).map((row) => ({ ...row, "answer.team": "Shipping", "answer.urgent": "no" }));
  writeFileSync(review, filled.map((row) => JSON.stringify(row)).join("\n"));
  await answerQuestions(flow, review, { ...options, cases });

  // The xlsx file holds the same tickets, so nothing runs again.
  await writeTable(sorted, batch(flow, readTable(near("tickets.xlsx")), options));
  expect(await options.store.list()).toHaveLength(16);
  const rows = await rowsOf(sorted);
  expect(rows[0]).toMatchObject({ Ticket: "00101", "ticket.team": "billing", doubtful: false, status: "done" });
  expect(rows[6]).toMatchObject({ Ticket: "00107", "ticket.team": "shipping", doubtful: true, status: "done" });

  const report = await evaluate(flow, { cases: readTable(cases), model: keywordModel() });
  expect(report.fields).toEqual({ "ticket.team": 0, "ticket.urgent": 1 });
});
