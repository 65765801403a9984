// PDFium, the PDF library of Chrome, as WebAssembly. This build has no script engine, and can reach no file or network.
// Each file gets an instance of its own, so its memory can be limited, and all of it goes when the file has been read.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { type Functions, init } from "@embedpdf/pdfium";
import { cannotRead } from "../../tables/source.ts";
import { type Box, type DocumentFile, LIMITS, overLimit } from "../parts.ts";

/** PDFium's C functions. A handle or a pointer is a number, and so are true and false. */
type Library = Record<keyof Functions | "malloc" | "free", (...args: number[]) => number> & {
  readonly memory: WebAssembly.Memory;
};

export interface Pdf {
  readonly lib: Library;
  readonly document: number;
  /** The handle that functions on form fields take. */
  readonly form: number;
  /** The address of 64 bytes into which a call can write its results. */
  readonly out: number;
  /** The nth number that a call wrote at `out`. */
  float(index: number): number;
  double(index: number): number;
  bytesAt(address: number, length: number): Buffer;
  /** The result of a function that writes text into a buffer, and returns how many bytes it needs. */
  text(call: (buffer: number, size: number) => number): string;
}

export interface PdfPage {
  readonly pdf: Pdf;
  readonly handle: number;
  /** In points, as the page is shown: cropped and turned. */
  readonly width: number;
  readonly height: number;
  /** From the page's own coordinates to the distance from the left, and from the top, of the page as it is shown. */
  toX(x: number, y: number): number;
  toY(x: number, y: number): number;
  toBox(x1: number, y1: number, x2: number, y2: number): Box;
}

export interface ImageInfo {
  readonly width: number;
  readonly height: number;
  readonly isJpeg: boolean;
  readonly quarters: number;
}

/** By the code of `FPDF_GetLastError`. */
const REFUSALS: Record<number, string> = {
  4: "it is encrypted, and needs a password. Save a copy that has none",
  5: "it is encrypted with a certificate or a rights system. Save a copy that is not",
};

let compiled: Promise<WebAssembly.Module> | undefined;

async function startLibrary(name: string): Promise<Library> {
  compiled ??= readFile(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm")).then(
    WebAssembly.compile,
  );
  const module = await compiled;
  let library: unknown;
  await init({
    print() {},
    printErr() {},
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
      const grow = imports.env?.emscripten_resize_heap as (bytes: number) => boolean;
      function emscripten_resize_heap(bytes: number): boolean {
        if (bytes >>> 0 > LIMITS.pdfMegabytes * 1e6) throw overLimit(name, LIMITS.pdfMegabytes, "MB once unpacked");
        return grow(bytes);
      }
      const instance = new WebAssembly.Instance(module, {
        ...imports,
        env: { ...imports.env, emscripten_resize_heap },
      });
      library = instance.exports;
      done(instance);
      return instance.exports;
    },
  });
  const lib = library as Library;
  lib.PDFiumExt_Init();
  return lib;
}

/** Copies bytes into PDFium's memory, and gives their address. */
function copyInto(lib: Library, bytes: Uint8Array): number {
  const address = lib.malloc(bytes.length);
  new Uint8Array(lib.memory.buffer).set(bytes, address);
  return address;
}

export async function openPdf({ name, bytes }: DocumentFile): Promise<Pdf> {
  const lib = await startLibrary(name);
  const document = lib.FPDF_LoadMemDocument(copyInto(lib, bytes), bytes.length, 0);
  if (!document) throw cannotRead(name, REFUSALS[lib.FPDF_GetLastError()] ?? "it is a damaged PDF, or is cut short");
  return toPdf(lib, document);
}

/** A PDF whose one page is a PNG or a JPEG, turned clockwise by some quarters. */
export async function pdfOfImage({ name, bytes }: DocumentFile, image: ImageInfo): Promise<Pdf> {
  const lib = await startLibrary(name);
  const document = lib.FPDF_CreateNewDocument();
  // At two pixels to a point, it is drawn at most twice its size. OCR misreads letters that are blown up further.
  const [width, height] = [image.width / 2, image.height / 2];
  const page = lib.FPDFPage_New(document, 0, width, height);
  const object = lib.FPDFPageObj_NewImageObj(document);
  const fill = image.isJpeg ? lib.EPDFImageObj_SetJpeg : lib.EPDFImageObj_SetPng;
  if (!fill(0, 0, object, copyInto(lib, bytes), bytes.length)) throw cannotRead(name, "it is damaged");
  lib.FPDFImageObj_SetMatrix(object, width, 0, 0, height, 0, 0);
  lib.FPDFPage_InsertObject(page, object);
  lib.FPDFPage_SetRotation(page, image.quarters);
  lib.FPDFPage_GenerateContent(page);
  lib.FPDF_ClosePage(page);
  return toPdf(lib, document);
}

function toPdf(lib: Library, document: number): Pdf {
  const bytesAt = (address: number, length: number) => Buffer.from(lib.memory.buffer, address, length);
  const out = lib.malloc(64);
  // A view of the memory is emptied when the memory grows.
  let floats = new Float32Array();
  let doubles = new Float64Array();
  return {
    lib,
    document,
    form: lib.PDFiumExt_InitFormFillEnvironment(document, lib.PDFiumExt_OpenFormFillInfo()),
    out,
    bytesAt,
    float(index) {
      if (floats.length === 0) floats = new Float32Array(lib.memory.buffer, out, 16);
      return floats[index] as number;
    },
    double(index) {
      if (doubles.length === 0) doubles = new Float64Array(lib.memory.buffer, out, 8);
      return doubles[index] as number;
    },
    text(call) {
      const size = call(0, 0);
      if (size <= 2) return "";
      const buffer = lib.malloc(size);
      call(buffer, size);
      const text = bytesAt(buffer, size - 2).toString("utf16le");
      lib.free(buffer);
      return text;
    },
  };
}

/** Calls `use` with a page that is turned clockwise by some quarters. Undefined if the page is damaged. */
export function withPage<T>(pdf: Pdf, index: number, quarters: number, use: (page: PdfPage) => T): T | undefined {
  const { lib, out } = pdf;
  const handle = lib.FPDF_LoadPage(pdf.document, index);
  if (!handle) return undefined;
  const rotation = lib.FPDFPage_GetRotation(handle);
  lib.FPDFPage_SetRotation(handle, (rotation + quarters) % 4);
  const [width, height] = [lib.FPDF_GetPageWidthF(handle), lib.FPDF_GetPageHeightF(handle)];
  function cornerAt(right: number, down: number): [x: number, y: number] {
    lib.FPDF_DeviceToPage(handle, 0, 0, 1, 1, 0, right, down, out, out + 8);
    return [pdf.double(0), pdf.double(1)];
  }
  const [x0, y0] = cornerAt(0, 0);
  function distanceTowards([x1, y1]: [number, number], length: number) {
    const scale = length / ((x1 - x0) ** 2 + (y1 - y0) ** 2);
    return (x: number, y: number) => ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) * scale;
  }
  const [toX, toY] = [distanceTowards(cornerAt(1, 0), width), distanceTowards(cornerAt(0, 1), height)];
  function toBox(x1: number, y1: number, x2: number, y2: number): Box {
    const a = toX(x1, y1);
    const b = toY(x1, y1);
    const c = toX(x2, y2);
    const d = toY(x2, y2);
    return { left: Math.min(a, c), top: Math.min(b, d), right: Math.max(a, c), bottom: Math.max(b, d) };
  }
  const result = use({ pdf, handle, width, height, toX, toY, toBox });
  lib.FPDFPage_SetRotation(handle, rotation);
  lib.FPDF_ClosePage(handle);
  return result;
}
