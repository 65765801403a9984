import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";

export const root = resolve(import.meta.dirname, "../..");

/** Checks the types of each `[name, code]` as a module of its own. */
export async function expectToCompile(blocks) {
  // Inside the checkout, so that the blocks find its packages.
  mkdirSync(join(root, "out"), { recursive: true });
  const folder = mkdtempSync(join(root, "out/blocks-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));

  expect(blocks.length).toBeGreaterThan(20);
  for (const [name, code] of blocks) writeFileSync(join(folder, `${name}.ts`), `${code}\nexport {};\n`);
  const config = { extends: join(root, "tsconfig.base.json"), compilerOptions: { noEmit: true } };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  const { stdout, exitCode } = await execa("tsc", ["-p", folder], { cwd: root, preferLocal: true, reject: false });
  expect([stdout, exitCode]).toEqual(["", 0]);
}
