import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";

const root = resolve(import.meta.dirname, "../..");
const page = readFileSync(join(root, "docs/reference/events.md"), "utf8");

/** The names that a text has in backticks, as a union type. */
const fieldsIn = (text) => [...text.matchAll(/`(\w+)\??`/g)].map(([, name]) => JSON.stringify(name)).join(" | ");

// The events are types, so the compiler makes the comparison. Its error names what is missing or left over.
test("the reference of events lists every event and every field, and no others", async () => {
  const rows = [...page.matchAll(/^\| `(\S+)` +\|.*\|(.*)\|$/gm)];
  const common = fieldsIn(/Every event has (.*?)\./s.exec(page)[1]);
  const code = `
    import type { EventMap, RunEvent } from "loopwright";
    import "loopwright/nodes";
    type None<Unmatched extends never> = Unmatched;
    type Difference<A, B> = Exclude<A, B> | Exclude<B, A>;
    type Types = None<Difference<keyof EventMap, ${rows.map(([, type]) => JSON.stringify(type)).join(" | ")}>>;
    ${rows
      .map(
        ([, type, fields], index) =>
          `type Fields${index} = None<Difference<keyof Extract<RunEvent, { type: "${type}" }>, ${common} | ${fieldsIn(fields)}>>;`,
      )
      .join("\n")}`;

  // Inside the checkout, so that it finds the packages.
  mkdirSync(join(root, "out"), { recursive: true });
  const folder = mkdtempSync(join(root, "out/events-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "events.ts"), code);
  const config = { extends: join(root, "tsconfig.base.json"), compilerOptions: { noEmit: true } };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  const { stdout, exitCode } = await execa("tsc", ["-p", folder], { cwd: root, preferLocal: true, reject: false });
  expect([stdout, exitCode]).toEqual(["", 0]);
});
