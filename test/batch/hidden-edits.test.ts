// Edits that reach a workflow by an indirect road still change its source.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { readSource } from "@loopwright/batch";
import { expect, onTestFinished, test } from "vitest";

/** Whether the source differs once EDIT is replaced in these files. The workflow uses `p`, which `before` declares. */
function notices(before, others = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "edits-")));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const files = { ...others, "flow.js": `${before}\nexport default workflow({ node: (s) => use(p, s) });` };
  const [first, second] = ["one", "two"].map((word) => {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(join(home, name), text.replace("EDIT", word));
    }
    return readSource(join(home, "flow.js"), true).join();
  });
  return first !== second;
}

const registry = { "r.js": "export const p = new Map(); export const register = (k, v) => p.set(k, v);" };
const byRow = `const p = (s) => readFileSync("prompts/main.md") + readFileSync("prompts/" + s.kind + ".md");`;

test.each([
  ["in an if", `let p; if (x) { p = "EDIT"; }`],
  ["in a loop", `const p = {}; for (const k of ["EDIT"]) p[k] = 1;`],
  ["in a try", `let p; try { ({ p } = { p: "EDIT" }); } catch {}`],
  ["through Object.assign", `const p = {}; Object.assign(p, { a: "EDIT" });`],
  ["in a function that sets up", `let p; function setup(text) { p = text; } await setup("EDIT");`],
  ["beside a batch", `let p; async function main() { p = "EDIT"; await batch(flow, []); }`],
  ["in a registry", `import { p, register } from "./r.js"; register("a", "EDIT");`, registry],
  ["in a bare import", `import { p } from "./r.js"; import "./s.js";`, { ...registry, "s.js": `add("EDIT");` }],
  [
    "behind a #name",
    `import { p } from "#p";`,
    { "package.json": `{ "imports": { "#p": "./p.js" } }`, "p.js": `export const p = "EDIT";` },
  ],
  ["behind a computed import", `const p = (s) => import("./steps/" + s.kind + ".js");`, { "steps/a.js": `f("EDIT");` }],
  ["behind an import of a variable", `const at = "./p.js"; const p = await import(at);`, { "p.js": `f("EDIT");` }],
  ["to a file with no ending", `const p = readFileSync("SYSTEM");`, { SYSTEM: "EDIT" }],
  ["to a query", `const p = readFileSync("find.sql");`, { "find.sql": "EDIT" }],
  ["to a listed folder", `const p = readdirSync("prompts").map(load);`, { "prompts/a.md": "EDIT" }],
  ["to a prompt that a row picks", byRow, { "prompts/main.md": "", "prompts/refund.md": "EDIT" }],
])("an edit %s is noticed", (_, before, others?) => expect(notices(before, others)).toBe(true));

test.each([
  ["to a batch's options", `let p; async function main() { p = 1; await batch(flow, [], { name: "EDIT" }); } main();`],
  ["to code that only reads the variable", `const p = []; if (x) console.log(p.join("EDIT"));`],
  ["beside a computed import", `const p = (s) => import("./step-" + s.kind + ".js");`, { "other.js": `f("EDIT");` }],
  ["to a table", `const p = readFileSync("in.csv");`, { "in.csv": "EDIT" }],
  ["to another row's document", `const p = (s) => readFileSync("mail/" + s.id + ".txt");`, { "mail/7.txt": "EDIT" }],
])("an edit %s is not", (_, before, others?) => expect(notices(before, others)).toBe(false));
