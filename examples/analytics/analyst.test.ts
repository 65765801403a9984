import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import Database from "libsql";
import { scripted } from "loopwright/testing";
import { afterAll, expect, test } from "vitest";
import { analyst } from "./analyst.ts";
import { createDatabase, query } from "./database.ts";
import { QUESTIONS, script } from "./script.ts";

const today = "2026-03-01";
const folder = mkdtempSync(join(tmpdir(), "analytics-"));
afterAll(() => rmSync(folder, { recursive: true }));

function setUp(seed) {
  const database = join(folder, `${seed}/users.db`);
  createDatabase(database, today, seed);
  return { database, agent: analyst({ database, charts: join(folder, "charts"), today }) };
}
const { database, agent } = setUp(1);
const call = async (tool, args) => (await agent.run("Go", { model: scripted([{ tool, args }, "ok"]) })).toolCalls[0];

test("both answers follow the database, whatever is in it", async () => {
  const answers = new Set();
  for (const { database, agent } of [setUp(2), setUp(3)]) {
    const db = new Database(database);
    const [users, visits] = ["users", "visits"].map((table) => db.prepare(`SELECT * FROM ${table}`).all());
    db.close();
    const active = new Set(visits.filter(({ day }) => day >= "2026-02-22").map((visit) => visit.user_id));
    const recent = users.filter((user) => user.signed_up_on >= "2026-01-30");

    const chat = agent.session({ model: script(today) });
    const first = await chat.run(QUESTIONS[0]);
    expect(first.output).toBe(`We had ${active.size} active users last week.`);
    answers.add(first.output);

    const second = await chat.run(QUESTIONS[1]);
    const { file } = second.toolCalls[0].result;
    expect(second.output).toBe(`There were ${recent.length} signups in 30 days. The chart is in ${file}`);
    const lastDay = recent.filter((user) => user.signed_up_on === "2026-02-28").length;
    expect(readFileSync(file, "utf8")).toContain(`day: Feb 28; signups: ${lastDay}"`);
  }
  expect(answers.size).toBe(2);
});

test.each([
  ["bar", "bar"],
  ["pie", "arc mark"],
])("a %s chart has a mark for each row, and its title stays text", async (type, mark) => {
  const sql = "SELECT u.plan, count(u.id) FROM users u GROUP BY 1;";
  const { result } = await call("render_chart", { type, title: "../<b>Plans</b>", sql });
  const svg = readFileSync(result.file, "utf8");
  expect(dirname(result.file)).toBe(join(folder, "charts"));
  expect(svg.split(`aria-roledescription="${mark}"`)).toHaveLength(4);
  expect(svg).toContain(`count(u.id): ${result.rows[0]["count(u.id)"]}`);
  expect(svg).not.toContain("<b>");
});

test("a chart is handed over in an event, and is not sent to the model", async () => {
  const args = { type: "bar", title: "Plans", sql: "SELECT plan, count(*) AS n FROM users GROUP BY 1" };
  const model = scripted([{ tool: "render_chart", args }, "ok"]);
  const events = [];
  const { toolCalls } = await agent.run("Go", { model, onEvent: (event) => events.push(event) });
  expect(events.find(({ type }) => type === "chart").svg).toBe(readFileSync(toolCalls[0].result.file, "utf8"));
  expect(JSON.stringify(model.requests)).not.toContain("<svg");
});

test("rows that would make a misleading chart go back to the model", async () => {
  const draw = async (sql) => (await call("render_chart", { type: "bar", title: "T", sql })).error;
  expect(await draw("SELECT plan, id FROM users WHERE 0")).toMatch(/no rows/);
  expect(await draw("SELECT plan FROM users LIMIT 1")).toMatch(/two named columns/);
  expect(await draw("SELECT id, plan FROM users LIMIT 1")).toMatch(/must be a number/);
  expect(await draw("SELECT plan, id FROM users LIMIT 9")).toMatch(/comes twice/);
  expect(await draw("SELECT id, id AS n FROM users")).toMatch(/more than 500 rows/);
});

test("no statement changes the database or writes another", async () => {
  const before = readFileSync(database);
  const copy = join(dirname(database), "copy.db");
  const writes = [
    "DELETE FROM visits",
    "SELECT 1; DROP TABLE visits",
    `VACUUM INTO '${copy}'`,
    `ATTACH '${copy}' AS c`,
  ];
  for (const sql of writes) expect((await call("run_sql", { sql })).error, sql).toMatch(/syntax error/);
  expect(readFileSync(database).equals(before)).toBe(true);
  expect(readdirSync(dirname(database))).toEqual(["users.db"]);
});

test("a runaway query can be stopped", async () => {
  const sql = "SELECT count(*) FROM visits a, visits b WHERE a.user_id + b.user_id > 0";
  await expect(query(database, sql, AbortSignal.timeout(50))).rejects.toThrow(/interrupted|aborted/);
});
