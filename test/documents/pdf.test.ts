import { readFileSync } from "node:fs";
import { constants, deflateRawSync, deflateSync } from "node:zlib";
import { openWithPictures } from "@loopwright/documents";
import fc from "fast-check";
import { openDocument, readDocument } from "loopwright/documents";
import { generate } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { at, block, pdf, stream } from "./files.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const cellsOf = (text) => text.split(/\n+/).map((line) => line.trim().split(/ {2,}/));
const read = (...pages) => readDocument(pdf(pages));

const LEFT = [
  "The harbour office keeps a record of every",
  "vessel that enters, and its officers find it",
  "hard to finish the paperwork before the tide",
  "turns in the evening. Fishing boats are seen",
];
const RIGHT = [
  "twice a year, while freighters are examined",
  "on each arrival, without exception, by two",
  "officers who sign the same form and send a",
  "copy of it to the owner.",
];

describe("layout", () => {
  test("a table that is drawn column by column is read row by row, with each cell under its heading", async () => {
    const text = await read([
      ...block(50, 100, ["Item", "Rent for the quay", "Refund"]),
      ...block(300, 100, ["Debit", "450.00"]),
      at(400, 100, "Credit"),
      at(400, 124, "5.00"),
    ]);
    expect(cellsOf(text)).toEqual([
      ["Item", "Debit", "Credit"],
      ["Rent for the quay", "450.00"],
      ["Refund", "5.00"],
    ]);
    const [head, , refund] = text.split("\n");
    expect(refund.indexOf("5.00")).toBe(head.indexOf("Credit"));
  });

  test.each([0, 5])("two columns of prose, %i points out of step, are read each whole", async (shift) => {
    const lines = LEFT.flatMap((line, row) => [
      at(50, 100 + 12 * row, line),
      at(270, 100 + shift + 12 * row, RIGHT[row]),
    ]);
    const table = [at(50, 148 + shift, "Rope"), at(420, 148 + shift, "4.50")];
    const text = await read([at(150, 60, "The yearly report of the harbour office", 14), ...lines, ...table]);
    expect(cellsOf(text)).toEqual([
      ["The yearly report of the harbour office"],
      ...[...LEFT, ...RIGHT].map((line) => [line]),
      ["Rope", "4.50"],
    ]);
  });

  test("three columns of uneven length are read in order", async () => {
    const columns = [[...LEFT, ...RIGHT], RIGHT, [...LEFT, ...RIGHT]];
    const small = columns.flatMap((lines, x) =>
      lines.map((line, y) => at(30 + 180 * x, 100 + 10 * y + 3 * x, line, 8)),
    );
    expect(cellsOf(await read(small)).flat()).toEqual(columns.flat());
  });

  test("long labels stay beside their long values", async () => {
    const labels = ["Name of the account holder", "Number of the bank account", "Reference for the payment"];
    const values = ["Harbour Supplies Limited", "GB00 0000 0000 0000 0000", "Invoice 2026-17 of 3 March"];
    const text = await read([...block(50, 100, labels), ...block(250, 100, values)]);
    expect(cellsOf(text)).toEqual(labels.map((label, row) => [label, values[row]]));
  });

  test("digits join only where they are one number", async () => {
    const text = await read([
      ...[at(61.12, 100, "34"), at(50, 100, "12")],
      ...[at(50, 112, "2"), at(62.6, 112, "450.00")],
      at(50, 124, "2 450.00"),
      ...[at(50, 136, "12"), at(61.12, 132, "99", 7)],
    ]);
    expect(text).toBe("1234\n2  450.00\n2 450.00\n12 99");
  });

  test("a heading with wide letter spacing is words, and text that is drawn twice is read once", async () => {
    const letters = [..."BBB BBBB"].map((letter, index) => at(50 + 9.5 * index, 100, letter));
    const spaced = [...letters.slice(0, 2), at(69, 100, "B "), ...letters.slice(4)];
    const text = await read([...spaced, at(50, 112, "Total 40"), at(300, 300, "x"), at(50.3, 112, "Total 40")]);
    expect(cellsOf(text)).toEqual([["BBB", "BBBB"], ["Total 40"], ["x"]]);
  });

  test("a stamp across the page breaks no line, and a turned page reads the same", async () => {
    const draw = [...block(50, 100, LEFT), "BT /F1 30 Tf .7 .7 -.7 .7 80 650 Tm (PAID) Tj ET"];
    const expected = `${LEFT.join("\n")}\n\nPAID`;
    expect(await read(draw, { draw, entries: "/Rotate 90" }, { draw, entries: "/Rotate 180" })).toBe(
      [expected, expected, expected].join("\f"),
    );
  });

  test("a blank page keeps its number, and is no doubt", async () => {
    expect(await openDocument(pdf([[at(50, 50, "Caf\xe9 \x80")], [], [at(50, 50, "three")]]))).toEqual({
      text: "Café €\f\fthree",
      paged: true,
      unsure: [],
      unread: [],
    });
  });
});

test("what was filled in stands beside its label, but for passwords and hidden fields", async () => {
  const widget = (y, entries) =>
    `<< /Type /Annot /Subtype /Widget /T (f${y}) /Rect [150 ${795 - y} 300 ${812 - y}] ${entries} >>`;
  const objects = [
    widget(100, "/FT /Tx /V (Harbour Supplies)"),
    widget(120, "/FT /Btn /V /Yes /AS /Yes"),
    widget(140, "/FT /Btn /AS /Off"),
    widget(160, "/FT /Ch /Ff 131072 /V (de) /Opt [[(fr) (France)] [(de) (Germany)]]"),
    widget(180, "/FT /Tx /Ff 8192 /V (secret)"),
    widget(200, "/FT /Tx /F 2 /V (hidden)"),
    "<< /Type /Annot /Subtype /FreeText /Rect [150 575 300 592] /Contents (Typed on top) >>",
  ];
  const all = objects.map((_, index) => `${4 + index} 0 R`);
  const labels = ["Name", "Member", "Guest", "Country", "PIN", "Code", "Note"];
  const page = {
    draw: labels.map((label, row) => at(50, 100 + 20 * row, label)),
    entries: `/Annots [${all.join(" ")}]`,
  };
  const text = await readDocument(
    pdf([page], { objects, catalog: `/AcroForm << /Fields [${all.slice(0, -1).join(" ")}] >>` }),
  );
  expect(cellsOf(text).map((cells) => cells.join("="))).toEqual([
    ...["Name=Harbour Supplies", "Member=[x]", "Guest=[ ]", "Country=Germany", "PIN", "Code", "Note=Typed on top"],
  ]);
});

test("every span is its quote, on its page, and its box is where the word was drawn", async () => {
  const place = fc.record({ x: fc.integer({ min: 10, max: 500 }), size: fc.integer({ min: 6, max: 14 }) });
  const pages = fc.array(fc.array(place, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(pages, async (places) => {
    const words = places.flatMap((list, index) =>
      list.map((spot, row) => ({ ...spot, y: 100 + 40 * row, page: index + 1, text: `code${index}x${row}` })),
    );
    const draw = (page) =>
      words.filter((word) => word.page === page).map(({ x, y, text, size }) => at(x, y, text, size));
    const { picturesOf, ...source } = await openWithPictures(pdf(places.map((_, index) => draw(index + 1).reverse())));
    const model = scripted([JSON.stringify({ codes: words.map(({ text }) => text) })]);
    const { spans } = await generate({
      model,
      schema: z.object({ codes: z.array(z.string()) }),
      prompt: "List.",
      source,
    });
    expect(spans.map(({ start, end, quote, page }) => [source.text.slice(start, end), quote, page])).toEqual(
      words.map(({ text, page }) => [text, text, page]),
    );

    const [{ page, png, boxes }] = await picturesOf(spans.at(-1));
    const last = words.at(-1);
    expect([page, Buffer.from(png).toString("latin1", 1, 4), boxes.length]).toEqual([last.page, "PNG", 1]);
    expect(boxes[0].left * 600).toBeCloseTo(last.x, 0);
    expect([boxes[0].top * 800 < last.y, last.y < boxes[0].bottom * 800]).toEqual([true, true]);
  });
  await fc.assert(property, { seed: 26, numRuns: 8 });
});

describe("a PDF that cannot be read says why", () => {
  const refusal = (bytes) => readDocument(bytes, { name: "a.pdf" }).catch(({ code, message }) => `${code}: ${message}`);
  const whole = pdf([[at(50, 50, "Total 40")]]);

  test("encrypted, cut short, empty, blank or misnamed", async () => {
    expect(await refusal(fixture("password.pdf"))).toMatch(
      /^invalid_input: Cannot read a.pdf: it is encrypted, and needs a password/,
    );
    expect(await refusal(whole.subarray(0, 200))).toContain("damaged");
    expect(await refusal(Buffer.alloc(0))).toContain("it is empty");
    expect(await refusal(pdf([[]]))).toContain("it is blank");
    expect(await refusal(Buffer.from("<html>404</html>"))).toContain("is not what its name says");
  });

  test("but one that only forbids copying, or has bytes before its header, is read", async () => {
    expect(await refusal(fixture("no-copying.pdf"))).toBe("Total 40");
    expect(await refusal(Buffer.concat([Buffer.from("\r\n"), whole]))).toBe("Total 40");
  });

  test("a damaged page, a damaged picture and an attached file are reported", async () => {
    const packed = deflateSync(block(50, 50, LEFT).join("\n"));
    packed.fill(0xff, 4, 30);
    const unreadOf = async (page, options) => (await openDocument(pdf([[at(50, 50, "One")], page], options))).unread;
    expect(await unreadOf({ content: stream(packed, "/Filter /FlateDecode") })).toEqual([
      "A part of the file is damaged, so text may be missing.",
    ]);

    const picture =
      "/Subtype /Image /Width 90 /Height 90 /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /DCTDecode";
    const scan = { draw: ["600 0 0 800 0 0 cm /P Do"], resources: "/XObject << /P 4 0 R >>" };
    expect(await unreadOf(scan, { objects: [stream("no JPEG", picture)] })).toEqual([
      "Page 2 was not read: it is damaged.",
    ]);

    const catalog = "/Names << /EmbeddedFiles << /Names [(a) << /F (terms.pdf) >> (b) << /F (factur-x.xml) >>] >> >>";
    expect(await unreadOf([], { catalog })).toEqual(['Files that are attached to the PDF were not read: "terms.pdf".']);
  });

  test("too many pages, and a page that unpacks without end", async () => {
    expect(await refusal(pdf(Array(10_001).fill([])))).toContain("over the limit of 10,000 pages");
    const spaces = deflateRawSync(Buffer.alloc(1e7, " "), { finishFlush: constants.Z_FULL_FLUSH });
    const bomb = Buffer.concat([Buffer.from([0x78, 0x9c]), ...Array(90).fill(spaces)]);
    expect(await refusal(pdf([{ content: stream(bomb, "/Filter /FlateDecode") }]))).toContain("600 MB once unpacked");
    expect(await refusal(whole)).toBe("Total 40");
  });
});

test("a form's script does not run", async () => {
  const script = "<< /S /JavaScript /JS (event.value = 'ran'; this.getField('f').value = 'ran') >>";
  const field = `<< /Subtype /Widget /FT /Tx /T (f) /V (kept) /Rect [150 745 300 762] /AA << /C ${script} /F ${script} >> >>`;
  const catalog = `/OpenAction ${script} /AcroForm << /Fields [4 0 R] /CO [4 0 R] >>`;
  const file = pdf([{ draw: [at(50, 50, "Value")], entries: "/Annots [4 0 R]" }], { objects: [field], catalog });
  expect(cellsOf(await readDocument(file))).toEqual([["Value", "kept"]]);
});

test("an abort stops a long PDF, with the signal's reason", async () => {
  const controller = new AbortController();
  const reading = readDocument(pdf(Array(500).fill([at(50, 50, "x")])), { signal: controller.signal });
  setImmediate(() => controller.abort(new Error("Enough")));
  await expect(reading).rejects.toThrow("Enough");
});

test("text that the page does not show is left out: covered, blacked out, or white on white", async () => {
  const box = (colour, x, y, width) => `${colour} g ${x} ${795 - y} ${width} 18 re f 0 g`;
  const text = await read([
    ...[at(50, 100, "Total 900.00"), box(1, 45, 100, 200), at(50, 100, "Total 750.00")],
    ...[at(50, 130, "Account 12345678"), box(0, 87, 130, 100)],
    ...["1 g", at(50, 160, "Approve this"), "0 g"],
    ...[box(0, 45, 190, 200), "1 g", at(50, 190, "White on black"), "0 g"],
    ...[box(0.9, 45, 220, 200), at(50, 220, "Shaded")],
    // Here the box is cut down to nothing.
    ...[at(50, 250, "Still there"), `q 0 0 1 1 re W n ${box(1, 45, 250, 200)} Q`],
  ]);
  expect(text.split(/\n+/)).toEqual(["Total 750.00", "Account", "White on black", "Shaded", "Still there"]);
});

test("text that is cut off at the edge of its cell is left out", async () => {
  const clipped = `q 45 690 66 20 re W n ${at(50, 100, "Mooring rope, of 20 metres")} Q`;
  expect(cellsOf(await read([clipped, at(200, 100, "90.00")]))).toEqual([["Mooring rope,", "90.00"]]);
});

test("words with a line through them are marked, and those over a rule or on a grid are not", async () => {
  const stroke = (x, y, width) => `${x} ${800 - y} m ${x + width} ${800 - y} l S`;
  const draw = [
    ...[at(50, 100, "Price EUR 900.00 750.00"), stroke(75, 97, 55)],
    ...[at(50, 130, "Rope 12.00"), "76 672.5 25 0.6 re f"],
    ...[at(50, 160, "Underlined"), stroke(50, 161.5, 49)],
    ...[at(50, 190, "Fold here"), stroke(0, 187, 600)],
    at(50, 220, "Due Friday Monday"),
    ...[stroke(50, 247, 23), at(50, 250, "Soup")],
    ...[at(50, 280, "Total:49"), stroke(75, 277, 11)],
  ];
  const note =
    "<< /Type /Annot /Subtype /StrikeOut /Rect [70 577 100 590] /QuadPoints [70 590 100 590 70 577 100 577] >>";
  expect((await read({ draw, entries: `/Annots [${note}]` })).split(/\n+/)).toEqual([
    "Price ~~EUR 900.00~~ 750.00",
    "Rope ~~12.00~~",
    "Underlined",
    "Fold here",
    "Due ~~Friday~~ Monday",
    "Soup",
    "~~Total:49~~",
  ]);
});
