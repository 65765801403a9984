// A store holds a document's text, and not its pages. Those come from the file, if it still has that very text.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fingerprint, WorkflowError } from "@loopwright/base";
import { openWithPictures } from "@loopwright/documents";
import { LRUCache } from "lru-cache";
import type { SourcePage, Word } from "../../desk-views.ts";
import type { Source } from "./item.ts";

const DOCUMENTS_IN_MEMORY = 12;

const missing = (problem: string) => new WorkflowError("run_not_found", problem);
const round = (fraction: number) => Math.round(fraction * 1e4) / 1e4;

/** `folder` is where to look for files that have been moved. */
export function openPages(folder: string | undefined, signal: AbortSignal) {
  const documents = new LRUCache<string, Awaited<ReturnType<typeof openWithPictures>>, string | Uint8Array>({
    max: DOCUMENTS_IN_MEMORY,
    ttl: 600_000,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _old, { context: input }) => openWithPictures(input, { signal }),
  });

  /** In the folder, the file may lie under any ending of its old path. */
  function find(file: string): string | undefined {
    const steps = file.split(/[\\/]/);
    const moved = folder === undefined ? [] : steps.map((_, index) => join(folder, ...steps.slice(index)));
    return [...moved, file].find(existsSync);
  }

  async function open({ text = "", file, pdf }: Source) {
    if (pdf) {
      const { pages } = await documents.forceFetch(fingerprint(pdf), { context: Buffer.from(pdf, "base64") });
      return { pages: pages.map((page) => ({ ...page, start: 0, end: 0, boxes: [] })), shift: 0 };
    }
    const path = file && find(file);
    if (!path) throw missing("The file is no longer where it was.");
    const document = await documents.forceFetch(path, { context: path });
    // Code may have trimmed the text, or put something around it.
    const at = text.indexOf(document.text.trim());
    if (at < 0) throw missing("The file has changed since it was read.");
    return { pages: document.pages, shift: at - document.text.search(/\S/) };
  }

  return {
    async list(source: Source): Promise<SourcePage[]> {
      const { pages, shift } = await open(source);
      return pages.map(({ number, start, end, boxes }) => ({
        number,
        start: Math.max(0, start + shift),
        end: end + shift,
        words: boxes.map((box) => {
          const sides = [box.left, box.top, box.right, box.bottom].map(round);
          return [start + shift + box.start, start + shift + box.end, ...sides] as Word;
        }),
      }));
    },

    async picture(source: Source, number: number): Promise<Uint8Array> {
      const png = await (await open(source)).pages.find((page) => page.number === number)?.picture();
      if (!png) throw missing("This page cannot be drawn.");
      return png;
    },
  };
}
