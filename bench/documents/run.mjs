// How the cost of reading a PDF grows with its pages, and what its layout costs beside unpdf's plain text.
//
//   npm run build && node bench/documents/run.mjs
//
// Each figure comes from a fresh process, which has first read one page so that its libraries are loaded.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { createJiti } from "jiti";
import { duration, figure, inFreshProcess, inTempFolder, table, timed, verdict } from "../harness.mjs";

const READERS = {
  loopwright: async (bytes) => (await import("../../dist/documents.js")).readDocument(bytes),
  async unpdf(bytes) {
    const { text } = await (await import("unpdf")).extractText(new Uint8Array(bytes));
    return text.join("\f");
  },
};

const peakMegabytes = () => process.resourceUsage().maxRSS / 1000;

async function measure(reader, small, path) {
  await READERS[reader](readFileSync(small));
  const before = peakMegabytes();
  const { result, micros } = await timed(() => READERS[reader](readFileSync(path)));
  const megabytes = peakMegabytes();
  return { micros, megabytes, grown: megabytes - before, words: result.split(/\s+/).filter(Boolean).length };
}

/** Each page has two columns of 30 lines of prose, over a table of 20 rows. */
async function makePdf(length) {
  const { at, block, pdf, stream } = await createJiti(import.meta.url).import("../../test/documents/files.ts");
  const lines = (count, text) => Array.from({ length: count }, (_, line) => text(line));
  const pages = lines(length, (page) => {
    const prose = lines(30, (line) => `and the officers saw vessel ${page * 30 + line} enter the port`);
    const rows = lines(20, (row) =>
      [`Mooring rope, lot ${page}`, `${row + 1}`, "45.00", `${45 * (row + 1)}.00`].map((cell, column) =>
        at([50, 350, 420, 500][column], 470 + 14 * row, cell),
      ),
    );
    const draw = [...block(50, 60, prose), ...block(310, 60, prose), ...rows.flat()];
    return { content: stream(deflateSync(draw.join("\n")), "/Filter /FlateDecode") };
  });
  return pdf(pages);
}

async function compare(folder) {
  const pathOf = (pages) => join(folder, `${pages}.pdf`);
  for (const pages of [1, 100, 1000]) writeFileSync(pathOf(pages), await makePdf(pages));
  const cases = [
    ["unpdf", 100],
    ["loopwright", 100],
    ["loopwright", 1000],
  ];
  const results = cases.map(([reader, pages]) =>
    inFreshProcess(import.meta.filename, [reader, pathOf(1), pathOf(pages)]),
  );
  const [plain, hundred, thousand] = results;
  if (hundred.words !== plain.words || thousand.words !== 10 * plain.words)
    throw new Error("The readers' words differ.");

  const rows = results.map(({ micros, megabytes, grown }, index) => [
    ...cases[index],
    duration(micros),
    figure(megabytes),
    figure(grown),
  ]);
  console.log(table(["Reader", "Pages", "CPU time", "Peak memory, MB", "Of that, for these pages"], rows), "\n");
  const targets = [
    ["Time, 1,000 pages to 100", thousand.micros / hundred.micros, 12],
    ["Peak memory, 1,000 pages to 100", thousand.megabytes / hundred.megabytes, 12],
    ["Time with layout to unpdf's plain text", hundred.micros / plain.micros, 1.5],
  ];
  console.log(
    table(
      ["Ratio", "Measured", "At most", ""],
      targets.map(([name, ratio, most]) => [name, figure(ratio), most, verdict(ratio <= most)]),
    ),
  );
}

if (process.argv.length > 2) console.log(JSON.stringify(await measure(...process.argv.slice(2))));
else await inTempFolder(compare);
