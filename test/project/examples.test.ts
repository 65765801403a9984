import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import base from "../../tsconfig.base.json" with { type: "json" };
import { expectToCompile, root } from "./compile.ts";

/** Every doc comment in the source that has an example, with the name that it is about. */
const documented = readdirSync(join(root, "packages"))
  .filter((name) => `@loopwright/${name}` in base.compilerOptions.paths)
  .map((name) => join(root, "packages", name, "src"))
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) => [
    ...readFileSync(file, "utf8").matchAll(/@example\n((?:(?!\*\/)[\s\S])*)\*\/\n(?:export (?:async )?\w+\*? (\w+))?/g),
  ])
  .map(([, comment, name]) => ({ name, code: /```ts\n(.*?)```/s.exec(comment.replace(/^ *\* ?/gm, ""))?.[1] }));

test.each(Object.keys(base.compilerOptions.paths).filter((name) => !name.startsWith("@")))(
  "every function of %s has an example that imports it from there",
  async (entry) => {
    const exported = await import(join(root, base.compilerOptions.paths[entry][0]));
    const names = Object.keys(exported).filter((name) => typeof exported[name] === "function");
    const hasExample = (name) => documented.some((found) => found.name === name && found.code?.includes(`"${entry}"`));
    expect(names.filter((name) => !hasExample(name))).toEqual([]);
  },
);

test("every example in a doc comment compiles", () =>
  expectToCompile(documented.map(({ name, code }, index) => [`${name}-${index}`, code])));
