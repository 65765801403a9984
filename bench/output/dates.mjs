// How often a real model's dates are right when it quotes them, and when it must write YYYY-MM-DD.
//
//   LOOPWRIGHT_MODEL=local node bench/output/dates.mjs
import { generate } from "loopwright/nodes";
import { z } from "zod";

const inWords = (locale, month) => (date) =>
  date.toLocaleDateString(locale, { day: "numeric", month, year: "numeric", timeZone: "UTC" });

const STYLES = [
  ["Invoice date", "Payment due", inWords("en-US", "long")],
  ["Issued", "Please pay by", inWords("en-GB", "short")],
  ["Invoice date", "Due date", inWords("en-US", "2-digit")],
  ["Date of invoice", "Due", inWords("en-GB", "2-digit")],
  ["Rechnungsdatum", "Zahlbar bis", inWords("de", "2-digit")],
  ["Date de facture", "À régler avant le", inWords("fr", "long")],
  ["Factuurdatum", "Vervaldatum", inWords("nl", "long")],
  ["Fecha de factura", "Vencimiento", inWords("es", "long")],
];

/** Each due date is late in its month, so that the text settles the order of day and month. */
const cases = Array.from({ length: 24 }, (_, i) => {
  const [issuedLabel, dueLabel, write] = STYLES[i % STYLES.length];
  const [year, month] = [2019 + (i % 7), (i * 5) % 11];
  const dates = [
    new Date(Date.UTC(year, month, 1 + ((i * 7) % 27))),
    new Date(Date.UTC(year, month + 1, 13 + (i % 15))),
  ];
  const [issued, due] = dates.map((date) => date.toISOString().slice(0, 10));
  const lines = [
    `Harbour Supplies, no. ${4100 + i * 37}`,
    `${issuedLabel}: ${write(dates[0])}`,
    `Total: ${50 + i * 13}.40`,
  ];
  return { source: [...lines, `${dueLabel}: ${write(dates[1])}`].join("\n"), right: { issued, due } };
});

for (const [name, date] of Object.entries({
  quoted: z.iso.date(),
  "YYYY-MM-DD": z.iso.date().meta({ quoted: false }),
})) {
  const schema = z.object({ issued: date, due: date });
  const counts = { right: 0, "wrong with a doubt or an error": 0, "wrong with neither": 0 };
  for (const { source, right } of cases) {
    const asked = { schema, source, prompt: "Extract the invoice's dates.", settings: { maxTokens: 100 } };
    const result = await generate(asked).catch((error) => {
      if (!["invalid_output", "truncated"].includes(error.code)) throw error;
    });
    for (const [key, day] of Object.entries(right)) {
      if (result?.output[key] === day) counts.right++;
      else if (!result || result.doubts.some(({ path }) => path[0] === key)) counts["wrong with a doubt or an error"]++;
      else counts["wrong with neither"]++;
    }
  }
  console.log(name, counts);
}
