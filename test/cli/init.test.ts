// What init writes. test/package installs such a project and runs it.
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createProject, templates } from "loopwright/init";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { KEYS, project, ROOT } from "./harness.ts";

test("at a terminal it asks for the folder and the template, and writes a project beside other files", async () => {
  const { dir, file, start } = project();
  mkdirSync(join(dir, "My App"));
  file("My App/notes.txt", "mine");
  const running = start(["init", "--no-install"], { columns: 80 });
  await running.answers("Which folder?", join(dir, "My App") + KEYS.enter);
  await running.answers("which template?", KEYS.enter);
  const { code, stderr } = await running.done;
  expect([code, stderr]).toEqual([0, expect.stringMatching(/cd '.*My App'\n {2}npm install\n {2}npm start/)]);

  const read = (name) => readFileSync(join(dir, "My App", name), "utf8");
  const tarball = `vendor/loopwright-${manifest.version}.tgz`;
  expect(readdirSync(join(dir, "My App"), { recursive: true }).sort().join(" ")).toBe(
    `.env.example .gitignore flow.test.ts flow.ts notes.txt package.json review.ts tsconfig.json vendor ${tarball}`,
  );
  expect(read("flow.ts")).toBe(readFileSync(join(ROOT, "examples/blog/flow.ts"), "utf8"));
  expect(read(".gitignore").split("\n")).toContain(".env");
  expect(JSON.parse(read("package.json"))).toMatchObject({
    name: "my-app",
    dependencies: { loopwright: `file:${tarball}`, "node-llama-cpp": manifest.peerDependencies["node-llama-cpp"] },
  });
});

test("it writes nothing if one of its files is there, even as a broken link", async () => {
  const { dir, file, cli } = project();
  file("flow.ts", "mine");
  symlinkSync("nowhere", join(dir, ".gitignore"));
  const { code, stderr } = await cli(["init", dir]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("already has .gitignore, flow.ts. Nothing was written")]);
  expect(readdirSync(dir).sort()).toEqual([".gitignore", "flow.ts"]);
  expect(readFileSync(join(dir, "flow.ts"), "utf8")).toBe("mine");
});

test("a missing name, an unknown template and a file in the folder's place are named", async () => {
  const { dir, file, cli } = project();
  const refusal = (text) => ({ code: 2, stderr: expect.stringContaining(text) });
  expect(await cli(["init"])).toMatchObject(refusal("loopwright init app"));
  expect(await cli(["init", join(dir, "a"), "--template", "blgo"])).toMatchObject(refusal("Allowed choices are blog"));
  expect(await cli(["init", file("plain", "")])).toMatchObject(refusal("Cannot make a project in"));
  await expect(createProject(join(dir, "a"), { tempalte: "blog" })).rejects.toThrow('Did you mean "template"?');
  expect(existsSync(join(dir, "a"))).toBe(false);
});

test.each(Object.entries(templates))("the template %s imports only what its project will have", (name, template) => {
  const folder = join(ROOT, "examples", name);
  const versions = { ...manifest.dependencies, ...manifest.peerDependencies, ...manifest.devDependencies };
  expect(Object.keys(versions)).toEqual(expect.arrayContaining([...template.packages]));

  const installed = ["loopwright", "zod", "vitest", ...template.packages];
  const sources = readdirSync(folder, { recursive: true }).filter((path) => /\.tsx?$/.test(path));
  expect(sources.some((path) => path.endsWith(".test.ts"))).toBe(true);
  for (const path of sources) {
    for (const [, target] of readFileSync(join(folder, path), "utf8").matchAll(/(?:from |import\(?\s?)"([^"]+)"/g)) {
      if (target.startsWith(".")) expect(join(folder, path, "..", target)).toContain(`${folder}/`);
      else if (!target.startsWith("node:")) expect(installed).toContain(target.match(/^(@[^/]+\/)?[^/]+/)[0]);
    }
  }
});
