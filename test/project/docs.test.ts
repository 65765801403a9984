import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { expectToCompile, root } from "./compile.ts";

const pages = ["README.md", ...readdirSync(join(root, "docs"), { recursive: true }).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith(".md"))
  .map((page) => ({ page, text: readFileSync(join(root, page), "utf8") }));

test("every TypeScript block in the docs compiles", () =>
  expectToCompile(
    pages.flatMap(({ page, text }) =>
      [...text.matchAll(/^ *```(?:ts|typescript)\n(.*?)^ *```/gms)].map(({ 1: code, index }) => [
        `${page.replaceAll("/", "-")}-${text.slice(0, index).split("\n").length}`,
        code,
      ]),
    ),
  ));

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
