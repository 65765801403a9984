import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";

const root = resolve(import.meta.dirname, "../..");
const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith(".md"))
  .map((page) => ({ page, text: readFileSync(join(root, page), "utf8") }));

test("every TypeScript block in the docs compiles", async () => {
  // Inside the checkout, so that the blocks find its packages.
  mkdirSync(join(root, "out"), { recursive: true });
  const folder = mkdtempSync(join(root, "out/docs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));

  for (const { page, text } of pages) {
    for (const { 1: code, index } of text.matchAll(/^ *```(?:ts|typescript)\n(.*?)^ *```/gms)) {
      const line = text.slice(0, index).split("\n").length;
      writeFileSync(join(folder, `${page.replace("/", "-")}-${line}.ts`), `${code}\nexport {};\n`);
    }
  }
  expect(readdirSync(folder).length).toBeGreaterThan(20);
  const config = { extends: join(root, "tsconfig.base.json"), compilerOptions: { noEmit: true } };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  const { stdout, exitCode } = await execa("tsc", ["-p", folder], { cwd: root, preferLocal: true, reject: false });
  expect([stdout, exitCode]).toEqual(["", 0]);
});

test("every link in the docs leads to a file and a heading, and the README leads to every page", () => {
  const anchorsOf = (file) =>
    [...readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w\- ]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap(({ page, text }) =>
    [...text.replace(/```.*?```/gs, "").matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(
      ([link, path, anchor]) => {
        const file = path ? join(root, dirname(page), path) : join(root, page);
        return existsSync(file) && (!anchor || anchorsOf(file).includes(anchor)) ? [] : [`${page}: ${link}`];
      },
    ),
  );
  expect(broken).toEqual([]);
  expect(
    pages
      .slice(1)
      .filter(({ page }) => !pages[0].text.includes(`(${page})`))
      .map(({ page }) => page),
  ).toEqual([]);
});
