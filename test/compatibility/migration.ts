// What a migration must do on any database.
import { join } from "node:path";
import { execaNode } from "execa";
import { expect } from "vitest";

export const openInProcess = (...args) => execaNode(join(import.meta.dirname, "open.mjs"), args, { reject: false });

/** All that a store holds about its runs. `query(sql)` gives rows. It reads the tables of any format. */
export async function contentsOf(query) {
  const rowsOf = (table) => query(`SELECT * FROM loopwright_${table} ORDER BY 1, 2`).catch(() => []);
  const details = await rowsOf("details");
  const runs = (await rowsOf("runs")).map((row) => {
    const { run: _, workflow_name: __, ...more } = details.find(({ run }) => run === row.number) ?? {};
    return { ...row, ...more };
  });
  const writes = (await rowsOf("writes")).map((row) => ({ ...row }));
  return { runs, writes, signals: (await rowsOf("signals")).map((row) => ({ ...row })) };
}

export async function expectMigrated(query, before) {
  expect(before.runs.length).toBeGreaterThan(20);
  expect(await contentsOf(query)).toMatchObject(before);
  // Every earlier release refuses a store whose number here is above 1.
  expect((await query("SELECT version FROM loopwright_format")).map(({ version }) => version)).toEqual([3]);
}

export async function openInEightProcesses(url, query) {
  const before = await contentsOf(query);
  const results = await Promise.all(Array.from({ length: 8 }, () => openInProcess(url)));
  expect(results.map(({ stdout, stderr }) => stdout + stderr)).toEqual(Array(8).fill(String(before.runs.length)));
  await expectMigrated(query, before);
}
