// Scores the invoices template on real invoices, as a user runs it: `init`, and then one command.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { parseArgs } from "node:util";
import { parse as parseCsv } from "csv-parse/sync";
import { templates } from "loopwright/init";
import { inTempFolder, table, verdict } from "../harness.mjs";

const USAGE = `node bench/documents/invoices.mjs FOLDER [options]
  FOLDER        PDFs and scans, each beside a NAME.json of its right values, as in the tests of invoice-x/invoice2data
  --only TEXT   just the files whose names contain this
  --cache FILE  keeps the model's replies, so that a second run pays for none of them
The model is the template's, unless LOOPWRIGHT_MODEL is set.`;

const ROOT = resolve(import.meta.dirname, "../..");
/** The sheet's name for each value that is scored, and the name that the right values have for it. */
const SCORED = { number: "invoice_number", date: "date", total: "amount" };
const LEAST_RIGHT = 16 / 18;

const { values: flags, positionals } = parseArgs({
  options: { only: { type: "string", default: "" }, cache: { type: "string" } },
  allowPositionals: true,
});
const [folder] = positionals;
if (!folder) {
  console.error(USAGE);
  process.exit(2);
}

function loopwright(cwd, args) {
  const stdio = ["ignore", process.stderr, process.stderr];
  const { status } = spawnSync(process.execPath, [join(ROOT, "dist/cli.js"), ...args], { cwd, stdio });
  // The code is 3 if an invoice waits for a person.
  if (status !== 0 && status !== 3) throw new Error(`loopwright ${args[0]} ended with ${status}.`);
}

/** The rows of the sheet that a new project makes of these files. Links to this checkout take the place of npm install. */
function sheetOf(files, scratch) {
  loopwright(scratch, ["init", "app", "--template", "invoices", "--no-install"]);
  const app = join(scratch, "app");
  mkdirSync(join(app, "node_modules"));
  symlinkSync(ROOT, join(app, "node_modules/loopwright"), "junction");
  symlinkSync(join(ROOT, "node_modules/zod"), join(app, "node_modules/zod"), "junction");
  rmSync(join(app, "inbox"), { recursive: true });
  mkdirSync(join(app, "inbox"));
  for (const file of files) copyFileSync(join(folder, file), join(app, "inbox", file));

  const [, ...start] = templates.invoices.start.replace(".xlsx", ".csv").split(" ");
  loopwright(app, [...start, ...(flags.cache ? ["--cache", resolve(flags.cache)] : [])]);
  return parseCsv(readFileSync(join(app, "out/lines.csv")), { bom: true, columns: true });
}

function score(file, rows) {
  const [wanted] = JSON.parse(readFileSync(join(folder, `${parse(file).name}.json`), "utf8"));
  const [first] = rows;
  const values = Object.entries(SCORED).map(([name, key]) => {
    const value = first[`invoice.${name}`] ?? "";
    const isBacked = Boolean(first[`invoice.${name}.quote`]) || first.status === "paused";
    return { value, isRight: value === String(wanted[key]), isBacked };
  });

  // A line item is right if its amount is that of a wanted item, which no earlier line has matched.
  const amounts = (wanted.lines ?? []).flatMap((line) => line.price_subtotal ?? line.price ?? line.price_unit ?? []);
  const given = rows.flatMap((row) => row["invoice.lines.amount"] || []);
  const missed = amounts.map(Number);
  for (const amount of given.map(Number)) if (missed.includes(amount)) missed.splice(missed.indexOf(amount), 1);
  const lines = wanted.lines && { right: amounts.length - missed.length, wanted: amounts.length, given: given.length };
  return { file, values, lines, status: first.status };
}

const sum = (items, count) => items.reduce((total, item) => total + count(item), 0);
const showLines = ({ right, wanted, given }) => `${right} of ${wanted}, and ${given - right} others`;

function report(scores) {
  const rows = scores.map(({ file, values, lines, status }) => [
    file,
    ...values.map(({ value, isRight }) => (isRight ? value : `**${value || "none"}**`)),
    lines ? showLines(lines) : "not labelled",
    status === "paused" ? "yes" : "no",
  ]);
  console.log(table(["File", "Number", "Date", "Total", "Line items", "Sent to a person"], rows), "\n");

  const pdfs = scores.filter(({ file }) => /\.pdf$/i.test(file));
  const values = pdfs.flatMap((pdf) => pdf.values);
  const right = values.filter(({ isRight }) => isRight).length;
  const unbacked = scores.flatMap((each) => each.values).filter(({ isRight, isBacked }) => !isRight && !isBacked);
  const items = Object.fromEntries(
    ["right", "wanted", "given"].map((key) => [key, sum(pdfs, ({ lines }) => lines?.[key] ?? 0)]),
  );
  const numberAndTotal = ({ values: [number, , total] }) => `${number.value} ${total.value}`;
  const scans = scores.flatMap((scan) => {
    const pdf = pdfs.find(({ file }) => file !== scan.file && parse(file).name === parse(scan.file).name);
    return pdf ? numberAndTotal(scan) === numberAndTotal(pdf) : [];
  });
  const agreeing = scans.filter(Boolean).length;
  const figures = [
    ["Right values of the PDFs", `${right} of ${values.length}`, verdict(right >= LEAST_RIGHT * values.length)],
    ["Wrong values with neither a quote nor a doubt", unbacked.length, verdict(unbacked.length === 0)],
    ["Scans with their PDF's number and total", `${agreeing} of ${scans.length}`, verdict(agreeing === scans.length)],
    ["Line items of the PDFs, by amount", showLines(items), ""],
  ];
  console.log(table(["Figure", "Measured", ""], figures));
}

const files = readdirSync(folder).filter((file) => /\.(pdf|png|jpe?g)$/i.test(file) && file.includes(flags.only));
const sheet = await inTempFolder((scratch) => sheetOf(files, scratch));
const rowsOf = (file) => sheet.filter((row) => row.file === file);
report(files.map((file) => score(file, rowsOf(file))));
