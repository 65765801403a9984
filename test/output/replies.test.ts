// Model-written, model-labelled replies, by kind. The reader must know the kind, not the case.
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { REFUSED, read } from "./read.ts";

const Vote = z.object({ ok: z.boolean(), n: z.int(), note: z.string().optional() });
const Names = z.array(z.string());
const Numbers = z.array(z.number());
const Tree = z.object({
  name: z.string(),
  get kids() {
    return z.array(Tree).optional();
  },
});
const YES = '{"ok": true, "n": 8}';
const NO = '{"ok": false, "n": 3}';
const yes = { ok: true, n: 8 };
const noted = (note) => `{"ok": true, "n": 8, "note": ${note}}`;
const { raw } = String;

const reads = (schema, value, replies) =>
  test.each(replies)("reads %j", async (reply) => expect((await read(schema, reply)).output).toStrictEqual(value));
const refuses = (schema, replies) =>
  test.each(replies)("refuses %j", async (reply) => expect(await read(schema, reply)).toEqual(REFUSED));

describe("text around the answer", () => {
  reads(Vote, yes, [
    `~~~json\n${YES}\n~~~`,
    `\`\`\`JSON\r\n${YES}\r\n\`\`\`\r\n`,
    `\`\`\`json${YES}\`\`\``,
    `It's \`${YES}\`, isn't it?`,
    `<answer>${YES}</answer>`,
    `**Result:** ${YES}, as you asked.`,
    `See [the guide](https://example.com/a_(b)) and [1].\n${YES}\n[1]: a source`,
    `I use {braces} and [brackets], "quotes" and 'more':\n${YES}\nOn a scale of [0, 10].`,
    `In (0, 10] we have: ${YES} and it's in [0, 10).`,
    `- [x] read\n- [ ] judged\n${YES}`,
    `Format: {"ok": <boolean>, "n": <integer>}\nAnswer: ${YES}`,
    `Format: {"ok": true/false, "n": 0-10}\nAnswer: ${YES}`,
    `Format: {"ok": "boolean", "n": "integer"}\nAnswer: ${YES}`,
    `With {"debug": true} set:\n${YES}\nUnset it with {"debug": false}.`,
    `function f() { return 1; }\n${YES}`,
    `${YES}}`,
    `${YES};`,
    `${YES}\n- ok: true, since it works\n- n: 8 out of 10\n- words: 300`,
    `[INST] ${YES} [/INST]`,
    `${YES}\n{"n": 8, "ok": true}`,
    `${YES}\n{"result": {"ok": "true", "n": 8}}`,
  ]);
  reads(Names, ["Ada"], ['As in [1], it is ["Ada"] (see [2]).']);
  reads(Numbers, [3], ["[3]", "Answer: [3]", "Here it is.\n[3]\nBye.", "```json\n[3]\n```"]);
});

describe("punctuation that parses as JSON", () => {
  refuses(Names, ["I cannot give a string[] for that.", "- [ ] find the names", "Sorry [](https://example.com)"]);
  refuses(Numbers, [
    "I cannot say, see [1].",
    "[1] Smith says no.",
    "Look at rows[0] first.",
    "[1, 2]\nNo, it is [3].",
  ]);
  refuses(z.object({ a: z.string().optional() }), ["Go spells it interface{} instead."]);
});

describe("thinking", () => {
  reads(Vote, yes, [
    `<thinking>${NO}</thinking>${YES}`,
    `<THINK>\n{"ok": fal\n</THINK>\n${YES}`,
    `<think>${NO}</think><think>[[[ "</think>${YES}`,
    `<think>I write </think> to stop. ${NO}</think>${YES}`,
    `Hm {"ok": false,\n</think>\n${YES}`,
    `<think></think>${JSON.stringify(YES)}`,
    `[THINK]${NO}[/THINK]${YES}`,
  ]);
  reads(Vote, { ...yes, note: "<think>" }, [noted('"<think>"'), JSON.stringify(noted('"<think>"'))]);
  refuses(Vote, [
    `<think>${YES}</think>`,
    `${YES}</think>`,
    `${YES}<think>or else`,
    `<reasoning>${YES}`,
    `<think>I end with "</think>". Maybe ${YES}`,
    `[THINK]${YES}`,
    `<think>a</think>${YES}${NO}`,
  ]);
});

describe("cuts", () => {
  refuses(Vote, [
    '```json\n{"ok": true, "n": 8\n```',
    '{"ok": true, "n": 8,\n\nI ran out of room.',
    '{"ok": true, "n": 8 /* or }',
    `[${YES},`,
    `${YES},`,
    `${YES}\n{`,
    `${YES}\n{"ok"`,
    `${YES}\n[tr`,
    `${YES}\nCorrection:\n\`\`\`json\n{"ok": false,\n\`\`\``,
    JSON.stringify(YES).slice(0, -3),
    JSON.stringify(YES.slice(0, -1)),
  ]);
  refuses(z.object({ tags: Names }), [raw`{"tags": "[\"a\", \"b"}`, raw`{"tags": "[\"a\"] and b"}`]);
});

describe("pieces of something larger", () => {
  refuses(Tree, [
    '{"name": root, "kids": [{"name": "leaf"}]}',
    '{"name": "root" "kids": [{"name": "leaf"}]}',
    '{the name: "root", kid: {"name": "leaf"}}',
    '{"name": oops, "kid": {"name": "leaf"}',
    '[..., {"name": "last"}]',
    '[{"name": "first"}, ...]',
    '{"name": "first"}, ...',
    '"name": "root", "kid": {"name": "leaf"}',
    '{"name": "root"}, "kids": [{"name": "leaf"}]}',
    '{"name": "root"}, kids: []}',
    '{"name": "a "}" b"}',
    '{"name": "say "} then" stop"}',
    '{"name": "say "} then [1]" stop"}',
    '{"name": "print("} else {")"}',
    `{"x": oops, "text": "like {'name': 'leaf'} so"}`,
    `{"x": oops, "text": "} like {'name': 'leaf'} so"}`,
    '[{"name": "only"}]',
  ]);
  refuses(Names, [
    '{"good": oops, "bad": ["Ada"]}',
    '[Lin, ["Ada"]]',
    '[Lin, ["Ada"]',
    '["Ada"], "Lin"]',
    '"rejected": ["Ada"]',
    'rejected: ["Ada"]}',
    '["Ada", "Lin"\n// ... 48 more\n]',
    '["Ada", /* rest of the names */]',
    '["Ada", … ]',
    '["Ada", // and 5 others\n]',
    '["Ada"]...',
    '["Ada",, "Lin"]',
    '["Ada" "Lin"]',
    "[\n#fff,\n#000\n]",
  ]);
  refuses(Numbers, ["[1, 2], 3]", "[1, 2], 3, 4", raw`Cut: "{\"a\": [1, 2], \"b`]);
});

describe("more than one answer", () => {
  refuses(Vote, [
    `${YES}\n${NO}`,
    `${YES}\n${YES}\n${NO}`,
    `${YES} or ${noted('"x"')}`,
    `${YES}\nSorry: {"n": 9}`,
    `${YES}\nCorrection:\nok: false`,
    `${YES}\n- **n**: 3`,
    `${YES}\nSorry: {ok: nope}`,
    `${YES}\nSorry: {"vote": ${NO}}`,
    `${YES}\nSorry: [${NO}]`,
    `${YES}\nSorry: ${JSON.stringify(NO)}`,
    `${YES}\nSorry: {"ok" = false}`,
    `{"ok": false, "n": "low"}\nFor example: ${YES}`,
    `{"ok": false, "n": low}\nFor example: ${YES}`,
    `{"vote": ${NO}}\nFor example: ${YES}`,
    `[${NO}]\nFor example: ${YES}`,
  ]);
  refuses(Names, ['["Ada"]\n["Lin"]', '["Ada"] I mean ["Ada", 7]', '["Ada"] I mean [Ada, Lin]', '["Lin", 7] ["Ada"]']);
  refuses(z.record(z.string(), z.int()), ['{"a": 1} no: {"b": "x"}']);
  reads(Vote, yes, [`{"ok": true, "n": "eight"}\nI mean: ${YES}`, `{"ok": true}\nIn full: ${YES}`]);
});

describe("the schema said back", () => {
  const Page = z.object({ type: z.string(), title: z.string().optional() });
  const echo = JSON.stringify(z.toJSONSchema(Page));
  refuses(Page, [echo, '{"type": "object", "properties": {"title": {"type": "string"}}}']);
  reads(Page, { type: "blog" }, [`${echo}\n{"type": "blog"}`, `{"type": "blog"}\nIt fits ${echo}`]);
  reads(Page, { type: "blog", title: "Hi" }, ['{"type": "object", "properties": {"type": "blog", "title": "Hi"}}']);
  reads(Page, { type: "object" }, ['{"type": "object"}']);
  reads(Vote, yes, [`{"type": "object", "properties": ${YES}, "required": ["ok", "n"]}`]);
  reads(Names, ["Ada"], ['{"type":"array","items":{"type":"string"}}\n["Ada"]', '{"type":"array","items":["Ada"]}']);
  refuses(z.record(z.string(), z.unknown()), [JSON.stringify(z.toJSONSchema(z.record(z.string(), z.unknown())))]);
  refuses(z.string(), ['{"type": "string"}']);
});

describe("wrappers", () => {
  reads(Vote, yes, [`{"Output": ${YES}}`, `{"data": {"result": ${YES}}}`, `{"response": ${JSON.stringify(YES)}}`]);
  refuses(Vote, [`{"example": ${YES}}`, `{"result": ${YES}, "error": "stale"}`, `{"result": ${YES}, "data": ${NO}}`]);
  const Optional = z.object({ city: z.string().optional() });
  reads(Optional, { city: "Oslo" }, ['{"result": {"city": "Oslo"}}']);
  refuses(Optional, ['{"error": "rate limited"}', '{"place": {"city": "Oslo"}}']);
  reads(z.record(z.string(), z.unknown()), { data: { a: 1 } }, ['{"data": {"a": 1}}']);
  refuses(z.object({ data: z.object({ data: z.int() }) }), ['{"data": 1}']);
});

describe("syntax", () => {
  reads(Vote, yes, [
    "{ok:true,n:8,}",
    "{‘ok’: True, ‘n’: 8.0}",
    '{"ok": true, # sure\r\n "n": 8 // of 10\r\n}',
    '{"ok":\u00a0true/**/,"n":8/* } */}',
    '{"ok": true, "n": 8, "ok": true}',
    '{"ok": true, "n": 0.8e1}',
  ]);
  reads(Vote, { ...yes, note: `it's "so"` }, [
    noted(raw`'it\'s "so"'`),
    noted(raw`"it's \"so\""`),
    noted(`“it's "so"”`),
  ]);
  reads(Vote, { ...yes, note: raw`C:\Users\me` }, [noted(raw`"C:\Users\me"`), noted(raw`"C:\\Users\\me"`)]);
  reads(Vote, { ...yes, note: "😀\t/* x */ True," }, [noted(`'\\ud83d\\ude00\t/* x */ True,'`)]);
  refuses(Vote, [
    noted("'it's'"),
    noted('"say "hi" now"'),
    noted("good"),
    noted("undefined"),
    noted('"a" + "b"'),
    noted('"""a"""'),
    noted(raw`"it\'s"`),
    noted(raw`"caf\xe9"`),
    noted(raw`"\u{1F600}"`),
    noted(raw`"\d\\"`),
    noted(raw`"C:\dir\"`),
    '{"ok": true, "n": 8, "n": 9}',
    raw`{"ok": true, "n": 8, "\u006e": 9}`,
    '{"ok": true, "n": 8, "N": 9}',
    '{"ok": true, "n": 8, "note": "a", "note": null}',
    ...["010", "0x10", "1_000", "1,000", "1 000", "8/10", "4+4", "8%", "NaN", "Infinity"].map(
      (n) => `{"ok":true,"n":${n}}`,
    ),
  ]);
  refuses(Names, [raw`["C:\data", "C:\new"]`, '[“a", "b”]']);
});

describe("commas inside numbers", () => {
  refuses(Numbers, ["[1,250, 2,500]", "[80, 1,250.5]", "[1,000]"]);
  reads(Numbers, [1, 250, 2], ["[1,250,2]", "[1, 250, 2]"]);
});

describe("numbers that would round", () => {
  refuses(Numbers, [
    "[9007199254740993]",
    '["9007199254740993"]',
    '"[9007199254740993]"',
    "[0.12345678901234567890123]",
    "[1e400]",
    "[1e-400]",
    "[1.00000000000000000001]",
  ]);
  reads(
    Numbers,
    [2 ** 53, 0.1 + 0.2, 1e21, 1.5, 0],
    ["[9007199254740992, 0.30000000000000004, 1E+21, 1.50000000000000000, 0e9]"],
  );
});
