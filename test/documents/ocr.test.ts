// The fixtures show "Invoice number 4471" over a table of two rows. The second page of the TIFF lies on its side.
import { readFileSync } from "node:fs";
import { openWithPictures } from "@loopwright/documents";
import { openDocument, readDocument } from "loopwright/documents";
import { afterEach, expect, test, vi } from "vitest";
import { at, block, mail, pdf, stream } from "./files.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const cellsOf = (text) => text.split(/\n+/).map((line) => line.trim().split(/ {2,}/));
const SHOWN = [["Invoice number 4471"], ["Mooring rope", "450.00"], ["Total to pay", "918.40"]];

const picture = "/Subtype /Image /Width 600 /Height 200 /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /DCTDecode";
const scan = {
  draw: ["q 300 0 0 100 0 700 cm /P Do Q"],
  resources: "/XObject << /P 4 0 R >>",
  entries: "/CropBox [0 650 300 800]",
};
const scanned = (...pages) => pdf(pages, { objects: [stream(fixture("scan.jpg"), picture)] });

afterEach(() => vi.unstubAllEnvs());

test("a photo is read with its table, and a span is shown on it", async () => {
  const { text, paged, picturesOf } = await openWithPictures(fixture("scan.jpg"));
  expect([cellsOf(text), paged]).toEqual([SHOWN, true]);
  const [{ boxes }] = await picturesOf({ start: text.indexOf("918.40"), end: text.length });
  expect(boxes).toEqual([expect.objectContaining({ left: expect.closeTo(0.7, 1), bottom: expect.closeTo(0.8, 1) })]);
});

test("every page of a TIFF is read, whichever way it lies", async () => {
  expect((await readDocument(fixture("pages.tif"))).split("\f").map(cellsOf)).toEqual([SHOWN, SHOWN]);
});

test("a scanned page among others goes through OCR, though it has a stamp as text", async () => {
  const stamped = { ...scan, draw: [...scan.draw, at(10, 130, "Received")] };
  const pages = (await readDocument(scanned([at(50, 50, "Letter")], stamped))).split("\f");
  expect(pages.map(cellsOf)).toEqual([[["Letter"]], [...SHOWN, ["Received"]]]);
});

test("a large picture on a page of text is read too, unless it is the text's background", async () => {
  const prose = (y) => block(10, y, Array(5).fill("we went by train and had lunch at noon"));
  const page = (y) => scanned({ ...scan, entries: "/CropBox [0 550 300 800]", draw: [...scan.draw, ...prose(y)] });
  expect(await readDocument(page(150))).toMatch(/Total to pay +918\.40\s+we went by train/);
  expect(await readDocument(page(20))).not.toContain("918.40");
});

test("a picture in a mail's body is taken for a logo by its size on the screen, not in bytes", async () => {
  vi.stubEnv("LOOPWRIGHT_OCR_LANGUAGE", "absent");
  async function unreadWith(picture) {
    const parts = mail(["Content-Type: text/html", "Hi"], ["Content-Type: image/gif\r\nContent-ID: <a>", picture]);
    return (await openDocument(Buffer.from(`${parts}`.replace("mixed", "related")), { name: "a.eml" })).unread;
  }
  const gif = (width, height) =>
    Buffer.concat([Buffer.from("GIF89a"), Buffer.from(Uint16Array.of(width, height).buffer)]);
  expect(await unreadWith(gif(200, 80))).toEqual([]);
  expect(await unreadWith(gif(1000, 110))).toEqual([expect.stringContaining("it is a picture")]);
});

test("a smudged number is unsure, and clear words are not", async () => {
  const { text, unsure } = await openDocument(fixture("smudged.png"));
  const isUnsure = (offset) => unsure.some(({ start, end }) => start <= offset && offset < end);
  expect([text.length - 1, text.indexOf("4471"), text.indexOf("Total")].map(isUnsure)).toEqual([true, false, false]);
});

test("with no OCR, a scanned page is reported, and a whole scan is an error that names the packages", async () => {
  vi.stubEnv("LOOPWRIGHT_OCR_LANGUAGE", "absent");
  const advice = "it is a picture, and OCR is not installed. Run: npm install tesseract.js @tesseract.js-data/absent.";
  expect(await openDocument(scanned([at(50, 50, "Letter")], scan))).toMatchObject({
    text: `Letter\f[Page 2 was not read: ${advice}]`,
    unread: [`Page 2 was not read: ${advice}`],
  });
  await expect(readDocument(scanned(scan))).rejects.toThrow(advice);
  await expect(readDocument(fixture("scan.jpg"))).rejects.toThrow(advice);
});

test("a picture that is damaged, or too large, says so", async () => {
  const png = Buffer.from(fixture("smudged.png"));
  await expect(readDocument(png.subarray(0, 100))).rejects.toThrow("it is damaged");
  await expect(readDocument(fixture("scan.jpg").subarray(0, 2000))).rejects.toThrow("it is damaged");
  await expect(readDocument(fixture("pages.tif").subarray(0, 100))).rejects.toThrow("it is damaged");
  png.writeUInt32BE(1_000_000, 16);
  await expect(readDocument(png)).rejects.toThrow("over the limit of 100 megapixels");
});
