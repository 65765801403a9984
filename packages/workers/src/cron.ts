// Cron lines and time zones. Whatever another tool would read differently is refused.
import { invalid, messageOf, quote, rule } from "@loopwright/base";
import type { Cron } from "croner";

function isKnownZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

/** `Intl` also takes abbreviations, but reads "BST" as Dhaka, and gives "EST" no summer time. */
export const TIME_ZONE = rule(
  '"UTC" or a full name such as "Europe/Berlin"',
  (zone) => typeof zone === "string" && /^UTC$|\//i.test(zone) && isKnownZone(zone),
);

export async function readCron(where: string, line: string, timezone: string): Promise<Cron> {
  const { Cron } = await import("croner");
  try {
    // Croner reads text with a colon as one date.
    if (line.includes(":")) throw new Error("it is a date");
    // AWS asks for a "?" in every line. Its sixth field is the year, where ours is the second.
    if (line.includes("?") && line.trim().split(/\s+/).length > 5) {
      throw new Error('AWS and Quartz, which write "?", order and number the fields differently. Write five, with "*"');
    }
    const cron = new Cron(line, { timezone });
    if (!cron.nextRun()) throw new Error("no date to come matches it");
    return cron;
  } catch (error) {
    const wanted = 'a line such as "0 9 * * MON-FRI" (minute, hour, day, month, weekday)';
    const problem = messageOf(error).replace(/^CronPattern: |\.$/g, "");
    throw invalid(`In ${where}, "cron" must be ${wanted}. ${quote(line)} cannot be used: ${problem}.`);
  }
}

/** The last `count` ticks after `after` and up to `now`. It looks back twice as far each time, until it has enough. */
export function lastTicks(cron: Cron, after: number, now: number, count: number): Date[] {
  for (let lookBackMs = 1000; ; lookBackMs *= 2) {
    const from = Math.max(after, now - lookBackMs);
    const ticks: Date[] = [];
    for (let tick = cron.nextRun(new Date(from)); tick && tick.getTime() <= now; tick = cron.nextRun(tick)) {
      ticks.push(tick);
    }
    if (ticks.length >= count || from === after) return ticks.slice(-count);
  }
}
