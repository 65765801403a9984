import type { Json, JsonSchema } from "@loopwright/base";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { type Draft, fill, suggestedPath } from "../src/page/form/draft.ts";
import { fieldOf } from "../src/page/form/fields.ts";
import { readDraft } from "../src/page/form/read-draft.ts";
import type { FormError } from "../src/page/requests.ts";

const fieldFor = (schema: z.ZodType) => fieldOf(z.toJSONSchema(schema, { io: "input" }) as JsonSchema);

/** The value that the form sends, which its schema must take, or its complaints. */
function sent(schema: z.ZodType, draft: Draft): Json {
  let value: Json;
  try {
    value = readDraft(fieldFor(schema), draft);
  } catch (error) {
    return (error as FormError).issues.map(({ path, message }) => `${path.join(".")}! ${message}`).join("\n");
  }
  schema.parse(value);
  return value;
}

afterEach(() => vi.unstubAllEnvs());

test.each<[z.ZodType, string, Json]>([
  [z.number(), "0,50", 0.5],
  [z.number(), "1.234,50 €", 1234.5],
  [z.number(), "1,234.50", 1234.5],
  [z.number(), "0.125", 0.125],
  [z.number(), "1.2340", 1.234],
  [z.number(), "1,234", "! This could be a fraction or thousands. Write 1.2340 or 1234."],
  [z.number(), "-1.000", "! This could be a fraction or thousands. Write -1.0000 or -1000."],
  [z.number(), "0x10", "! Write a number, such as 1234.5 or 0,5."],
  [z.number(), "9007199254740993", "! This would be rounded. Write up to 15 digits."],
  [z.iso.date(), "3 April 2026", "2026-04-03"],
  [z.iso.date(), "13/04/2026", "2026-04-13"],
  [z.iso.date(), "03/04/2026", "! This could be 3 April 2026 or 4 March 2026. Write the month as a word."],
  [z.iso.date(), "2026-02-30", "! Write a date with its year, such as 3 April 2026."],
  [z.iso.date(), "2026-04-03 17:00", "! Write the date with no time."],
  [z.iso.datetime(), "3 April 2026 5 pm", "2026-04-03T15:00:00Z"],
  [z.iso.datetime(), "2026-04-03 17:00 -04:00", "2026-04-03T21:00:00Z"],
  [z.iso.datetime({ offset: true }), "2026-04-03 17:00 -04:00", "2026-04-03T17:00:00-04:00"],
  [z.iso.datetime({ local: true }), "2026-04-03 17:00", "2026-04-03T17:00:00"],
  [z.iso.datetime({ precision: 3 }), "2026-04-03 17:00", "2026-04-03T15:00:00.000Z"],
  [z.iso.datetime(), "2026-03-29 02:30", "! The clocks change at that time. Add its offset, such as +01:00."],
  [z.iso.datetime(), "2026-10-25 02:30", "! The clocks change at that time. Add its offset, such as +01:00."],
  [z.iso.time(), "5 pm", "17:00:00"],
  [z.iso.time({ precision: -1 }), "17h30", "17:30"],
  [z.iso.duration(), "1,5 h", "PT1H30M"],
  [z.iso.duration(), "2 weeks and 90 min", "P14DT1H30M"],
  [z.iso.duration(), "P1M", "P1M"],
  [z.iso.duration(), "1,500 s", "! This could be a fraction or thousands. Write 1.5000 or 1500."],
  [z.iso.duration(), "1:30", "! Write each amount with its unit, such as 90 min, 1h30m or 3 days."],
  [z.iso.duration(), "90", "! Write each amount with its unit, such as 90 min, 1h30m or 3 days."],
])("a typed text has one meaning or is refused: case %#", (schema, text, expected) => {
  vi.stubEnv("TZ", "Europe/Berlin");
  expect(sent(schema, { text })).toBe(expected);
});

const line = z.object({ name: z.string(), price: z.number() });
const invoice = z.looseObject({
  vendor: z.string(),
  note: z.string().optional(),
  due: z.iso.date().nullable(),
  kind: z.enum(["bill", "credit"]).nullable(),
  address: z.object({ city: z.string() }).nullish(),
  lines: z.array(line),
});

test("a suggestion that nobody touched is sent exactly as it is", () => {
  const lines = [{ name: " a\r\nb ", price: 1.234 }];
  const value = { vendor: "", note: "", due: null, kind: null, address: null, lines, extra: [1] };
  expect(JSON.stringify(sent(invoice, { value }))).toBe(JSON.stringify(value));
});

test("an empty field is refused, absent or null, and never an empty text", () => {
  expect(sent(invoice, {})).toBe("vendor! This needs a value.\nkind! This needs a value.");
  const value = { vendor: "Acme", note: "x", due: "2026-01-01", kind: "bill", address: { city: "Oslo" }, lines: [] };
  const clear = (draft: Draft, path: string[]) => fill(fieldFor(invoice), draft, path, " ");
  const cleared = [["note"], ["due"], ["address", "city"]].reduce(clear, { value });
  expect(sent(invoice, cleared)).toEqual({ vendor: "Acme", due: null, kind: "bill", lines: [] });
  expect(sent(invoice, clear(cleared, ["vendor"]))).toBe("vendor! This needs a value.");
});

test("text fills a field inside a list, and an item remembers where it stood", () => {
  const list = z.array(line);
  const draft = { items: [{ value: { name: "b", price: 2 }, from: 1 }, {}] };
  expect(sent(list, draft)).toBe("1.name! This needs a value.\n1.price! This needs a value.");
  const filled = fill(fieldFor(list), fill(fieldFor(list), draft, [1, "name"], "c"), [1, "price"], "€ 1.200,00");
  expect(sent(list, filled)).toEqual([
    { name: "b", price: 2 },
    { name: "c", price: 1200 },
  ]);
  expect([suggestedPath(filled, [0, "price"]), suggestedPath(filled, [1, "price"])]).toEqual([[1, "price"], undefined]);
});
