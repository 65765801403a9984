// Stores with open questions, for the desk's tests. The models are scripted, and the files and the stores are real.
import { copyFile, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { workflow } from "loopwright";
import { batch, readTable } from "loopwright/batch";
import { classifier, structured } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { Invoice } from "../../examples/invoices/invoice.ts";
import { at, block, pdf } from "../documents/files.ts";

export async function workspace() {
  const folder = await mkdtemp(join(tmpdir(), "loopwright-"));
  const store = sqliteStore(join(folder, "runs.db"), { sync: "normal" });
  onTestFinished(() => store.close().then(() => rm(folder, { recursive: true })));
  return { folder, store };
}

export async function drain(rows) {
  const all = [];
  for await (const row of rows) all.push(row);
  return all;
}

const line = (description, quantity, amount) => ({ description, quantity, amount });

/** The total is the subtotal, a line is missing, and the due date is not on the page. */
export const HARBOUR = {
  number: "HS-2026-0417",
  date: "2026-03-03",
  dueDate: "2026-04-09",
  lines: [line("Mooring rope, 20 m", 2, 90), line("Unit price", null, 45), line("Storm lantern", 3, 37.5)],
  tax: 27.1,
  total: 135.5,
};

const REPLIES = [
  HARBOUR,
  { number: "LK-77", date: "2026-05-04", dueDate: null, lines: [line("Varnish", 1, 64)], tax: null, total: 1280.5 },
  {
    number: "R-88213",
    date: "2026-03-17",
    dueDate: null,
    lines: [line("Großsegel, Reparatur", 1, 1150), line("Schäkel aus Edelstahl", 4, 25)],
    tax: 223.25,
    total: 1398.25,
  },
];

const reader = ({ messages }) =>
  JSON.stringify(REPLIES.find(({ number }) => messages.some(({ content }) => String(content).includes(number))));

export const invoices = workflow({
  name: "invoices",
  state: z.object({ text: z.string(), invoice: Invoice.optional() }),
  input: ["text"],
  output: ["invoice"],
  start: "read",
  nodes: {
    read: structured({
      ...{ schema: Invoice, prompt: "Extract the invoice.", source: (s) => s.text },
      ...{ model: reader, maxAttempts: 1, review: "all", into: "invoice" },
    }),
  },
  edges: { read: "end" },
});

/** A PDF of one page, one of three pages with its total on the last, and a mail with a PDF attached. */
export async function invoiceStore() {
  const { folder, store } = await workspace();
  const inbox = join(folder, "inbox");
  await mkdir(inbox);
  for (const name of ["harbour.pdf", "nordwind.eml"])
    await copyFile(new URL(`../../examples/invoices/inbox/${name}`, import.meta.url), join(inbox, name));
  const pages = [block(60, 80, ["Invoice LK-77 of 4 May 2026", "1 Varnish 64.00"]), [at(60, 80, "Terms")]];
  await writeFile(join(inbox, "long.pdf"), pdf([...pages, [at(360, 600, "Total 1,280.50")]]));
  await drain(batch(invoices, readTable(inbox), { store, concurrency: 1 }));
  return { folder, inbox, store, workflow: invoices };
}

const TOPICS = [
  "refund",
  "parcel",
  "password",
  "invoice",
  "address",
  "card",
  "plan",
  "coupon",
  "outage",
  "export",
  "tax",
];
const LABELS = TOPICS.map((topic) => `${topic}_problem`);

/** Gives each topic a direction of its own. */
const byTopic = (texts) => texts.map((text) => [0.2, ...TOPICS.map((topic) => text.split(topic).length - 1)]);

export const tickets = workflow({
  name: "tickets",
  state: z.object({ message: z.string(), team: z.string().optional() }),
  input: ["message"],
  start: "sort",
  nodes: {
    sort: classifier({
      labels: LABELS,
      examples: TOPICS.flatMap((topic, at) =>
        ["My", "The"].map((a) => ({ input: `${a} ${topic}`, output: LABELS[at] })),
      ),
      ...{ embeddingModel: byTopic, text: (s) => s.message, review: { accuracy: 0.95 }, into: "team" },
    }),
  },
  edges: { sort: "end" },
});

/** There are too few examples for the promise, so every message is asked about. */
export async function ticketStore(messages) {
  const { store } = await workspace();
  for (const [index, message] of messages.entries()) await tickets.run({ message }, { store, id: `t${index}` });
  return { store, workflow: tickets };
}
