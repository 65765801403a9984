import { expect, test } from "vitest";
import { flow, KEYS, project } from "./harness.ts";

const { enter, down, backspace, ctrlC } = KEYS;
const ask = (kinds, { start } = project()) =>
  start(["run", flow("ask"), "--set", `kinds=${JSON.stringify(kinds)}`, "--json"], { columns: 80 });

test.each([
  ["boolean", [["Which", "y"]], true],
  ["boolean", [["Which", enter]], false],
  [
    "text",
    [
      ["Which", `1${enter}`],
      ["too short", `2${enter}`],
    ],
    "12",
  ],
  [
    "number",
    [
      ["Which", `9${enter}`],
      ["greater than 5", `${backspace}3${enter}`],
    ],
    3,
  ],
  ["choice", [["Which", down + enter]], "green"],
  [
    "choices",
    [
      ["Which", enter],
      ["too few", ` ${down}${down} ${enter}`],
    ],
    ["red", "blue"],
  ],
  [
    "list",
    [
      ["item 1", `a${enter}`],
      ["item 2", enter],
    ],
    ["a"],
  ],
  [
    "form",
    [
      ["name", `Ann${enter}`],
      ["age", enter],
      ["admin", enter],
    ],
    { name: "Ann", admin: true },
  ],
  ["approval", [["Which", enter]], false],
  [
    "approval",
    [
      ["Which", down + enter],
      ["◆  reason", `risky${enter}`],
    ],
    { allowed: false, reason: "risky" },
  ],
  [
    "record",
    [
      ["Which", `{"a":${enter}`],
      ["not valid JSON", `1}${enter}`],
    ],
    { a: 1 },
  ],
  ["literal", [["Which", "y"]], true],
  [
    "even",
    [
      ["Which", `3${enter}`],
      ["◆  Which", `4${enter}`],
    ],
    4,
  ],
])("a person answers a question of the kind %s (%#)", async (kind, exchange, expected) => {
  const running = ask([kind]);
  for (const [prompt, keys] of exchange) await running.answers(prompt, keys);
  expect(JSON.parse((await running.done).stdout).state.answers).toEqual([expected]);
});

const ann = { name: "Ann\nLee", age: 30, admin: false };
test.each([
  ["choice", "blue", [["Which", enter]], "blue"],
  [
    "number",
    9,
    [
      ["Which", enter],
      ["greater than 5", `${backspace}3${enter}`],
    ],
    3,
  ],
  ["form", ann, [["Is that right", enter]], ann],
  [
    "form",
    ann,
    [
      ["Is that right", "n"],
      ["◆  name", enter],
      ["◆  age", `${backspace}1${enter}`],
      ["◆  admin", enter],
    ],
    { ...ann, age: 31 },
  ],
  [
    "list",
    ["a", "b"],
    [
      ["Is that right", "n"],
      ["item 1", enter],
      ["item 2", backspace + enter],
      ["item 3", enter],
    ],
    ["a"],
  ],
])("a suggestion is filled in for the kind %s (%#)", async (kind, suggestion, exchange, expected) => {
  const input = JSON.stringify({ kinds: [kind], suggestion });
  const running = project().start(["run", flow("ask"), "--input", input, "--json"], { columns: 80 });
  for (const [prompt, keys] of exchange) await running.answers(prompt, keys);
  expect(JSON.parse((await running.done).stdout).state.answers).toEqual([expected]);
});

test("a question with only one possible answer is not answered for the person", async () => {
  const running = ask(["fixed"]);
  await running.answers("Which fixed?", enter);
  expect((await running.done).code).toBe(3);
});

test("keys pressed before a question appears do not answer it", async () => {
  const running = ask(["boolean"]);
  running.stdin.write("y");
  await running.answers("Which boolean?", "n");
  expect(JSON.parse((await running.done).stdout).state.answers).toEqual([false]);
});

test("questions come one at a time, and Ctrl-C keeps the answers so far and leaves the rest open", async () => {
  const running = ask(["boolean", "text", "number"]);
  await running.answers("Which boolean?", "y");
  await running.answers("Which text?", ctrlC);
  const { code, stdout, stderr } = await running.done;
  expect([code, JSON.parse(stdout).questions.map(({ name }) => name)]).toEqual([3, ["text", "number"]]);
  expect(stderr).not.toContain("Which number?");
});

test("a terminal that closes leaves the question open", async () => {
  const running = ask(["boolean"]);
  await running.sees("Which boolean?");
  running.stdin.end();
  expect((await running.done).code).toBe(3);
});
