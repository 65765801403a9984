// How the cost of reading a PDF grows with its pages, and what its layout costs beside unpdf's plain text.
//
//   npm run build && node bench/documents/run.mjs
//
// Each figure comes from a fresh process, which has first read one page so that its libraries are loaded.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { createJiti } from "jiti";
import {
  compare,
  duration,
  figure,
  inFreshProcess,
  inTempFolder,
  median,
  QUICK,
  table,
  timed,
  verdict,
} from "../harness.mjs";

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

const WORDS_ON_A_PAGE = 2 * 30 * 9 + 20 * 7;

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

async function measureAll(folder) {
  const [few, many, rounds] = QUICK ? [3, 30, 1] : [100, 1000, 5];
  const pathOf = (pages) => join(folder, `${pages}.pdf`);
  for (const pages of [1, few, many]) writeFileSync(pathOf(pages), await makePdf(pages));
  function read(reader, pages) {
    const result = inFreshProcess(import.meta.filename, [reader, pathOf(1), pathOf(pages)]);
    assert.equal(result.words, pages * WORDS_ON_A_PAGE, `The words that ${reader} read on ${pages} pages`);
    return result;
  }
  const pairs = Array.from({ length: rounds }, () => ({ theirs: read("unpdf", few), ours: read("loopwright", few) }));
  const all = (side, key) => pairs.map((pair) => pair[side][key]);
  const long = read("loopwright", many);

  const growth = [
    ["CPU time", "micros", duration],
    ["Peak memory, MB", "megabytes", figure],
    ["Of that, for these pages", "grown", figure],
  ].map(([name, key, show]) => {
    const short = median(all("ours", key));
    return [name, show(short), show(long[key]), figure(long[key] / short), verdict(QUICK || long[key] <= 12 * short)];
  });
  console.log(table(["", `${few} pages`, `${many} pages`, "Ratio", "At most 12"], growth), "\n");
  compare({
    work: `reading a PDF of ${few} pages, with layout`,
    beside: "unpdf, plain text",
    ours: all("ours", "micros"),
    theirs: all("theirs", "micros"),
    atMost: 1.5,
  });
}

if (process.argv.length > 2) console.log(JSON.stringify(await measure(...process.argv.slice(2))));
else await inTempFolder(measureAll);
