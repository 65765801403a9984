// OCR with tesseract.js, an optional peer. Its language data is a package too, so nothing is downloaded.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Worker as Thread } from "node:worker_threads";
import pLimit from "p-limit";
import type { Line, PSM, Worker } from "tesseract.js";
import type { Word } from "./layout/lines.ts";

/** Tesseract rates each word from 0 to 100. */
const SURE = 80;
const SETTINGS = {
  // Tesseract finds the blocks of the page by itself. Its other modes lose lone digits, or whole tables with borders.
  tessedit_pageseg_mode: "3" as PSM,
  // Ink is told from paper place by place (Sauvola's method). One threshold for the page loses grey and white print.
  thresholding_method: "2",
  user_defined_dpi: "250",
  // Otherwise it writes its remarks to stderr. The path is in the worker's own file system.
  debug_file: "/dev/null",
};

const require = createRequire(import.meta.url);
const language = () => process.env.LOOPWRIGHT_OCR_LANGUAGE || "eng";
const packagesFor = (code: string) => ["tesseract.js", `@tesseract.js-data/${code}`] as const;

/** If OCR is not installed, the end of a sentence that says so. */
export function missingForOcr(): string | undefined {
  const packages = packagesFor(language());
  try {
    for (const name of packages) require.resolve(name);
    return undefined;
  } catch {
    return `and OCR is not installed. Run: npm install ${packages.join(" ")}`;
  }
}

const workers = new Map<string, Promise<Worker>>();
const inTurn = pLimit(1);

function startWorker(code: string): Promise<Worker> {
  const [library, data] = packagesFor(code);
  const { createWorker, OEM }: typeof import("tesseract.js") = require(library);
  const langPath = join(dirname(require.resolve(data)), "4.0.0_best_int");
  // The library reports a failure to start only to this handler. A job that fails also rejects by itself.
  return new Promise((resolve, errorHandler) => {
    createWorker(code, OEM.LSTM_ONLY, { langPath, cacheMethod: "none", errorHandler }).then(resolve, errorHandler);
  });
}

/** All documents share one worker, which keeps the process alive only while it has a job. */
function withWorker<T>(signal: AbortSignal | undefined, job: (worker: Worker) => Promise<T>): Promise<T> {
  return inTurn(async () => {
    signal?.throwIfAborted();
    const code = language();
    if (!workers.has(code)) workers.set(code, startWorker(code));
    const worker = (await workers.get(code)) as Worker & { worker: Thread };
    worker.worker.ref();
    return job(worker).finally(() => worker.worker.unref());
  });
}

/** The words in a picture. Their places are in its pixels, divided by `scale`. */
export async function recognize(png: Uint8Array, scale: number, signal: AbortSignal | undefined): Promise<Word[]> {
  const { data } = await withWorker(signal, async (worker) => {
    await worker.setParameters(SETTINGS);
    return worker.recognize(Buffer.from(png), {}, { text: false, blocks: true });
  });
  const lines = (data.blocks ?? []).flatMap((block) => block.paragraphs).flatMap((paragraph) => paragraph.lines);
  // Tesseract also reads a page that lies on its side. The caller turns such a page, so that it can be laid out.
  const isLevel = ({ baseline: { x0, y0, x1, y1 } }: Line) => x1 - x0 >= Math.abs(y1 - y0);
  return lines.filter(isLevel).flatMap((line) => wordsOf(line, scale));
}

function wordsOf({ words, baseline, rowAttributes }: Line, scale: number): Word[] {
  const slope = (baseline.y1 - baseline.y0) / (baseline.x1 - baseline.x0 || 1);
  return words
    .filter(({ text }) => text.trim() !== "")
    .map(({ text, confidence, bbox: { x0, y0, x1, y1 } }) => ({
      text: text.trim(),
      x: x0 / scale,
      y: (baseline.y0 + slope * (x0 - baseline.x0)) / scale,
      angle: Math.atan(slope),
      width: (x1 - x0) / scale,
      size: rowAttributes.rowHeight / scale,
      box: { left: x0 / scale, top: y0 / scale, right: x1 / scale, bottom: y1 / scale },
      isUnsure: confidence < SURE,
    }));
}

/** A picture as a PNG. Tesseract can open more formats than PDFium. */
export async function toPng(image: Uint8Array, signal: AbortSignal | undefined): Promise<Uint8Array> {
  const { data } = await withWorker(signal, (worker) =>
    worker.recognize(Buffer.from(image), {}, { text: false, imageColor: true }),
  );
  return Buffer.from(data.imageColor?.split(",")[1] ?? "", "base64");
}
