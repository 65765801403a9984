// A SQLite database of made-up users, and a way to query it that cannot change it.
import { mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import Database from "libsql";
import AsyncDatabase from "libsql/promise";

export const TABLES = `CREATE TABLE users (id INTEGER PRIMARY KEY, plan TEXT, country TEXT, signed_up_on TEXT);
CREATE TABLE visits (user_id INTEGER REFERENCES users, day TEXT, PRIMARY KEY (day, user_id));`;

const DAYS = 90;
const PLANS = ["free", "free", "free", "free", "pro", "pro", "team"];
const COUNTRIES = ["US", "US", "US", "DE", "DE", "IN", "IN", "BR", "JP"];
const MAX_ROWS = 500;

export type Row = Record<string, string | number | null>;

/** Writes the 90 days before `today`, such as "2026-03-01". The same arguments give the same data. */
export function createDatabase(path: string, today: string, seed = 1): void {
  let state = seed;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const pick = (choices: string[]) => choices[Math.floor(random() * choices.length)];
  const dateOf = (day: number) => new Date(Date.parse(today) - (DAYS - day) * 86_400_000);
  const days = Array.from({ length: DAYS }, (_, day) => dateOf(day).toISOString().slice(0, 10));

  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  const db = new Database(path);
  db.exec(TABLES);
  const addUser = db.prepare("INSERT INTO users VALUES (NULL, ?, ?, ?)");
  const addVisit = db.prepare("INSERT INTO visits VALUES (?, ?)");
  db.transaction(() => {
    for (let day = 0; day < DAYS; day++) {
      // Signups grow, and dip at weekends. Each user then comes back less and less.
      const weekend = dateOf(day).getUTCDay() % 6 === 0;
      const signups = Math.round((8 + day / 5 + random() * 8) * (weekend ? 0.6 : 1));
      for (let n = 0; n < signups; n++) {
        const id = addUser.run([pick(PLANS), pick(COUNTRIES), days[day]]).lastInsertRowid;
        const loyalty = random() * 20;
        for (let age = 0; day + age < DAYS; age++) {
          if (random() < Math.exp(-age / loyalty)) addVisit.run([id, days[day + age]]);
        }
      }
    }
  })();
  db.close();
}

export async function query(path: string, sql: string, signal: AbortSignal): Promise<Row[]> {
  // A connection of its own, so that interrupting a runaway query stops no other.
  const db = new AsyncDatabase(`${pathToFileURL(path)}?mode=ro`, {});
  const interrupt = () => db.interrupt();
  signal.addEventListener("abort", interrupt);
  try {
    // Only one SELECT parses as a subquery. That also rules out ATTACH and VACUUM INTO, which would write other files.
    const statement = await db.prepare(`SELECT * FROM (${sql.trim().replace(/;$/, "")}\n) LIMIT ${MAX_ROWS + 1}`);
    signal.throwIfAborted();
    const rows: Row[] = await statement.all();
    if (rows.length > MAX_ROWS) throw new Error(`That gives more than ${MAX_ROWS} rows. Aggregate, or add a LIMIT.`);
    return rows;
  } finally {
    signal.removeEventListener("abort", interrupt);
    db.close();
  }
}
