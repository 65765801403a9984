import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { workflow } from "loopwright";
import { structured } from "loopwright/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { REFUSED, read } from "./read.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 400);
const holds = (...args) => fc.assert(fc.asyncProperty(...args), { seed: 7, numRuns: RUNS });

const Any = z.unknown();
const MARKS = [...`{}[]",:'\\/#*\n “”`, "```", "<think>", "</think>", "//", "/*", "...", "true", "1", "a", "é", "😀"];
const hostile = fc.array(fc.constantFrom(...MARKS), { maxLength: 8 }).map((parts) => parts.join(""));
const string = fc.oneof(hostile, fc.string({ unit: "binary" }), fc.constantFrom("__proto__", "data", "type", "12"));
const number = fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true })).map((n) => n + 0);
const { container } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, string, number, fc.boolean(), fc.constant(null), tie("container")),
  container: fc.oneof(
    fc.array(tie("value"), { maxLength: 4 }),
    fc.array(fc.tuple(string, tie("value")), { maxLength: 4 }).map(Object.fromEntries),
  ),
}));
const printed = fc
  .tuple(container, fc.constantFrom(0, 2))
  .map(([value, indent]) => JSON.stringify(value, null, indent));
const before = fc.constantFrom(
  "",
  "Here it is: ",
  "Sure!\n\n",
  "```json\n",
  "<think>{[ hm</think>",
  "It's in [0, 1):\n",
);
const after = fc.constantFrom("", "\n", "\n```", "\n\nThat's all.", '\nSay "more" for more.');

/** The value is compared as text, since test matchers make exceptions for keys such as `__proto__`. */
async function expectRead(reply, json) {
  expect(JSON.stringify((await read(Any, reply)).output)).toBe(JSON.stringify(JSON.parse(json)));
}

test("any list or object comes back equal from prose or a fence", () =>
  holds(before, printed, after, (lead, json, tail) => expectRead(lead + json + tail, json)));

test("no strict prefix of a list or object is accepted", () =>
  holds(before, printed, fc.nat(), async (lead, json, cut) => {
    expect(await read(Any, lead + json.slice(0, cut % json.length))).toEqual(REFUSED);
  }));

test("no strict prefix is accepted when a closing fence or an apology follows it", () =>
  holds(printed, fc.nat(), fc.constantFrom("\n```", "\n\nSorry, I ran out."), async (json, cut, tail) => {
    expect(await read(Any, json.slice(0, cut % json.length) + tail)).toEqual(REFUSED);
  }));

test("two different answers are never read as one", () =>
  holds(printed, fc.constantFrom("\n", "\nOr rather:\n", ", "), printed, async (first, between, second) => {
    fc.pre(!isDeepStrictEqual(JSON.parse(first), JSON.parse(second)));
    expect(await read(Any, first + between + second)).toEqual(REFUSED);
  }));

/** Prints a value as careless models do. */
function sloppy(value, style) {
  if (typeof value === "string" && style.single)
    return `'${JSON.stringify(value).slice(1, -1).replaceAll("'", "\\'")}'`;
  if (style.python && (value === null || typeof value === "boolean"))
    return { null: "None", true: "True", false: "False" }[value];
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const key = (name) => (style.bare && /^[a-z_]+$/.test(name) ? name : sloppy(name, style));
  const members = Array.isArray(value)
    ? value.map((item) => sloppy(item, style))
    : Object.entries(value).map(([name, member]) => `${key(name)}: ${sloppy(member, style)}`);
  const body = members.join(style.comma) + (style.trailing && members.length > 0 ? "," : "");
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}

test("careless syntax, in any mix, gives the value that was meant", () => {
  const flag = fc.boolean();
  const comma = fc.constantFrom(", ", "\n", ', // it\'s {a} "note"\r\n', " /* ] */,");
  const style = fc.record({ single: flag, python: flag, bare: flag, trailing: flag, comma });
  return holds(container, style, (value, how) => expectRead(sloppy(value, how), JSON.stringify(value)));
});

test("one lost or stray mark never gives a piece of the answer, or changes its data", () => {
  const Node = z.strictObject({
    name: z.string(),
    size: z.int().optional(),
    get kids() {
      return z.array(Node).optional();
    },
  });
  const { tree } = fc.letrec((tie) => ({
    tree: fc.record(
      {
        name: fc.constantFrom("ash", "elm", "oak"),
        size: fc.nat(9),
        kids: fc.oneof({ maxDepth: 2 }, fc.constant([]), fc.array(tie("tree"), { maxLength: 2 })),
      },
      { requiredKeys: ["name"] },
    ),
  }));
  // A mark may land inside a string, or move a member to another level. It may not lose a word or a digit.
  const data = (json) => [...json.replace(/[^a-z\d]/g, "")].sort().join("");
  return holds(
    tree,
    fc.constantFrom(0, 1),
    fc.nat(),
    fc.constantFrom("", ...'{}[]",:'),
    async (value, indent, n, mark) => {
      const json = JSON.stringify(value, null, indent);
      const at = n % json.length;
      fc.pre(mark !== "" || /\W/.test(json[at]));
      const { output } = await read(Node, json.slice(0, at) + mark + json.slice(mark === "" ? at + 1 : at));
      if (output !== undefined) expect(data(JSON.stringify(output))).toBe(data(json));
    },
  );
});

test("noise is read or refused, never a crash, and valid JSON means what JSON.parse says", () =>
  holds(fc.array(fc.constantFrom(...MARKS, '"a":', '{"a":1}', "[1]"), { maxLength: 25 }), async (parts) => {
    const reply = parts.join("");
    const { output, problems } = await read(Any, reply);
    if (problems) expect(problems.length).toBeGreaterThan(0);
    else if (parses(reply)) expect(output).toEqual(JSON.parse(reply));
  }));

function parses(json) {
  try {
    JSON.parse(json);
    return true;
  } catch {
    return false;
  }
}

test("a reply that is wanted as text is kept whole, or loses only what comes before the end of its thinking", () => {
  const parts = fc.array(fc.constantFrom(...MARKS, "[THINK]", "[/THINK]"), { maxLength: 10 });
  return holds(parts, async (parts) => {
    const reply = parts.join("");
    const { output } = await read(undefined, reply);
    if (output === undefined) expect(reply).toMatch(/^\s*$|think/i);
    else if (output !== reply) {
      expect(reply.endsWith(output)).toBe(true);
      expect(reply.slice(0, -output.length)).toMatch(/(<\/think>|\[\/THINK\])\s*$/);
    }
  });
});

/** Whether `part` could grow into `whole`. */
function isStartOf(part, whole) {
  if (typeof part === "string") return typeof whole === "string" && whole.startsWith(part);
  if (typeof part !== "object" || part === null) return part === whole;
  return Object.entries(part).every(([key, inner]) => Object.hasOwn(whole, key) && isStartOf(inner, whole[key]));
}

test("every partial value of a streamed answer is a start of that answer", async () => {
  const flow = workflow({
    name: "streamed",
    state: z.object({}),
    start: "ask",
    nodes: { ask: structured({ schema: Any, prompt: "Go", into: () => {} }) },
    edges: { ask: "end" },
  });
  const property = fc.asyncProperty(
    fc.constantFrom("", "```json\n", "<think>{[ hm</think>"),
    printed,
    async (lead, json) => {
      function model({ onDelta }) {
        for (const text of (lead + json).split("")) onDelta({ text });
        return lead + json;
      }
      const partials = [];
      const onEvent = (event) => event.type === "output.partial" && partials.push(event.value);
      await flow.run({}, { deps: { model }, onEvent });
      expect(partials.length).toBeGreaterThan(0);
      expect(partials.filter((partial) => !isStartOf(partial, JSON.parse(json)))).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: RUNS / 2 });
});
