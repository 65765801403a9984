import fc from "fast-check";
import { generate } from "loopwright/nodes";
import { expect, test } from "vitest";
import { z } from "zod";

const Values = z.array(z.union([z.string(), z.number()]));
const ground = (values, source, more = {}) =>
  generate({ model: () => JSON.stringify(values), schema: Values, prompt: "Go", source, ...more });
const seeded = (numRuns) => ({ seed: 14, numRuns });

const WORDS = [
  "tide",
  "Brest",
  "café",
  "Straße",
  "naïve",
  "Ελλάς",
  "Москва",
  "北京",
  "서울",
  "👩‍👩‍👧",
  "o'clock",
  "42",
  "A-1",
];
const NOISE = [
  ..."0123456789.,'-−( )$e\n\u00a0\u00ad\u0301\u200d٣４北…½",
  "\ud83d",
  "one",
  "hundred",
  "and",
  "a",
  "half",
  "😀",
];
const noise = fc.array(fc.constantFrom(...NOISE), { maxLength: 30 }).map((parts) => parts.join(""));

test("any run of a source's words is found in any case, form and spacing, and comes back as the source has it", async () => {
  const respell = fc.constantFrom<(text: string) => string>(
    (text) => text.toUpperCase(),
    (text) => text.normalize("NFD"),
    (text) => text.replaceAll("'", "’").replaceAll(" ", "\r\n "),
  );
  const words = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 4 }).map((list) => list.join(" "));
  const property = fc.asyncProperty(noise, words, respell, async (around, phrase, change) => {
    const source = `${around} ${change(phrase)} ${around}`;
    const { output, spans } = await ground([phrase], source);
    expect(spans.map(({ start, end }) => source.slice(start, end))).toEqual(output);
    expect(output).toHaveLength(1);
    if (phrase !== "42") expect(output).toEqual([change(phrase)]);
  });
  await fc.assert(property, seeded(300));
});

test("any amount is found as any locale prints it, and the amount one cent away is not", async () => {
  const locale = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE", "ar-EG");
  const property = fc.asyncProperty(fc.integer({ min: -1e11, max: 1e11 }), locale, async (cents, name) => {
    const amount = (name === "ar-EG" ? Math.abs(cents) : cents) / 100;
    const other = Number((amount + 0.01).toFixed(2));
    const { output } = await ground(
      [amount, other],
      `Sum: ${amount.toLocaleString(name, { minimumFractionDigits: 2 })}.`,
    );
    expect(output).toEqual([amount]);
  });
  await fc.assert(property, seeded(300));
});

const SMALL =
  `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

/** A whole number from 1 in English. `and` is what stands before its last two digits. */
function inWords(n, and) {
  if (n < 20) return SMALL[n - 1];
  if (n < 100) return TENS[Math.floor(n / 10) - 2] + (n % 10 ? `-${inWords(n % 10, and)}` : "");
  const [scale, name] = n >= 1e6 ? [1e6, "million"] : n >= 1000 ? [1000, "thousand"] : [100, "hundred"];
  const rest = n % scale ? (n % scale < 100 ? and : " ") + inWords(n % scale, and) : "";
  return `${inWords(Math.floor(n / scale), and)} ${name}${rest}`;
}

test("any whole number is found in words, the next one is not, and both ends of a range are", async () => {
  const upTo = (max) => fc.integer({ min: 1, max });
  const and = fc.constantFrom(" ", " and ");
  const property = fc.asyncProperty(upTo(999_999_998), upTo(99), upTo(99), and, async (n, low, high, and) => {
    expect((await ground([n, n + 1], `We sold ${inWords(n, and)}.`)).output).toEqual([n]);
    const range = [low * 1000, high * 1000];
    const source = `Between ${range.map((end) => inWords(end, and)).join(" and ")}.`;
    expect((await ground([...range, low * 1000 + high], source)).output).toEqual(range);
  });
  await fc.assert(property, seeded(100));
});

test("in any text, whole or in pieces, each value has a true span or is rejected", async () => {
  const values = fc.array(
    fc.oneof(
      noise.map((text) => text.slice(0, 3)),
      fc.integer({ min: -9, max: 110 }),
    ),
    { maxLength: 6 },
  );
  const property = fc.asyncProperty(noise, values, fc.integer({ min: 2, max: 12 }), async (text, given, chars) => {
    const source = `x${text}`;
    const whole = await ground(given, source);
    expect(whole.output.length + whole.rejected.length).toBe(given.length);
    for (const { output, spans } of [whole, await ground(given, source, { chunk: { chars, overlap: chars >> 1 } })]) {
      expect(spans).toHaveLength(output.length);
      for (const [i, { start, end }] of spans.entries()) {
        expect(0 <= start && start < end && end <= source.length).toBe(true);
        if (typeof output[i] === "string") expect(source.slice(start, end)).toBe(output[i]);
      }
    }
  });
  await fc.assert(property, seeded(300));
});

test.each(["a", "1", "1,", "a ", "one ", "\u0301", "北"])("a long run of %j is read to its end", async (unit) => {
  const source = `${unit.repeat(100_000)} tide 77`;
  const { spans } = await ground(["tide", 77, `${unit.repeat(500)} ebb`], source);
  expect(spans.map(({ start }) => source.length - start)).toEqual([7, 2]);
});
