// Mastra at its quickest: no validation, no step events, no scorers, and no snapshots unless the row needs them.
import { createStep, createWorkflow } from "@mastra/core/workflows";
import { z } from "zod";
import { note } from "../engine/rows.mjs";

const TUNED = { validateInputs: false, emitStepEvents: false };
const UNSTORED = { ...TUNED, shouldPersistSnapshot: () => false };
const Counter = z.object({ n: z.number(), size: z.number().optional() });

const flowOf = (id, schema, options = UNSTORED) =>
  createWorkflow({ id, inputSchema: schema, outputSchema: schema, options });
const stepOf = (id, schema, work) =>
  createStep({ id, inputSchema: schema, outputSchema: schema, execute: async ({ inputData }) => work(inputData) });

async function start(flow, inputData, runId) {
  const outcome = await (await flow.createRun({ runId, disableScorers: true })).start({ inputData });
  if (outcome.status !== "success") throw new Error(`The run ended as ${outcome.status}.`, { cause: outcome.error });
  return outcome.result;
}

export function cycle() {
  const count = stepOf("count", Counter, ({ n, size }) => ({ n: n + 1, size }));
  const flow = flowOf("cycle", Counter)
    .dowhile(count, async ({ inputData: s }) => s.n < s.size)
    .commit();
  return { run: async (size) => (await start(flow, { n: 0, size })).n };
}

export async function sqlite(path, isSynced) {
  const [{ Mastra }, { LibSQLStore }] = await Promise.all([import("@mastra/core/mastra"), import("@mastra/libsql")]);
  const Notes = z.object({ notes: z.array(z.string()), size: z.number() });
  const append = stepOf("append", Notes, ({ notes, size }) => ({ notes: [...notes, note(notes.length)], size }));
  // Version 2 writes only what changed. The list travels as the step's output, which is quicker than workflow state.
  const flow = flowOf("sqlite", Notes, { ...TUNED, storageVersion: 2 })
    .dowhile(append, async ({ inputData: s }) => s.notes.length < s.size)
    .commit();
  const storage = new LibSQLStore({ id: "bench", url: `file:${path}` });
  const mastra = new Mastra({ workflows: { flow }, storage, logger: false });
  await storage.init();
  await storage.client.execute(`PRAGMA synchronous = ${isSynced ? "FULL" : "NORMAL"}`);
  let id;
  return {
    async run(size) {
      id = crypto.randomUUID();
      return (await start(flow, { notes: [], size }, id)).notes;
    },
    stored: async () => (await flow.getWorkflowRunById(id)).result.notes,
    close: () => mastra.shutdown(),
  };
}
