// Reads a repository on Hugging Face, or on the mirror that HF_ENDPOINT names.
import { createHash } from "node:crypto";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { tryParseJson } from "@loopwright/base";
import { ModelError } from "../../error.ts";

/** In bytes of the download. Safetensors are converted as they come, so that takes no time of its own. */
export interface Progress {
  done: number;
  total: number;
}

/** As the hub lists it. `oid` is git's hash of the file, and `lfs.oid` the SHA-256 of a large one. */
export interface HubFile {
  type: "file" | "directory";
  path: string;
  size: number;
  oid: string;
  lfs?: { oid: string };
}

export interface Repository {
  name: string;
  files: HubFile[];
  /** A file's bytes. It throws at the end if they do not have the listed size and hash. */
  stream(file: HubFile): AsyncGenerator<Uint8Array>;
  /** A small file's text, or undefined if the repository does not have it. */
  text(path: string): Promise<string | undefined>;
  /** Reports from now on how much of these files has been read. */
  watch(files: HubFile[], report: (progress: Progress) => void): void;
}

/** A failure that another request may not meet. */
class Interruption extends Error {}

const RETRIES = 3;

export async function openRepository(name: string, signal: AbortSignal): Promise<Repository> {
  const { endpoint, get } = connect(name, signal);
  const files: HubFile[] = [];
  for (let page: string | undefined = `${endpoint}/api/models/${name}/tree/main?recursive=true`; page; ) {
    const url: string = page;
    async function getPage(from: number): Promise<Response> {
      const response = await get(url, from);
      page = /<([^>]+)>;\s*rel="next"/.exec(response.headers.get("link") ?? "")?.[1];
      return response;
    }
    const listed = tryParseJson(await text(resuming(getPage, signal)));
    if (!Array.isArray(listed)) throw new Error(`${endpoint} did not answer with a list of files. Check HF_ENDPOINT`);
    files.push(...(listed as unknown as HubFile[]).filter((file) => file.type === "file"));
  }

  let onBytes = (_file: HubFile, _count: number) => {};
  async function* stream(file: HubFile) {
    const url = `${endpoint}/${name}/resolve/main/${file.path.split("/").map(encodeURIComponent).join("/")}`;
    const hash = file.lfs ? createHash("sha256") : createHash("sha1").update(`blob ${file.size}\0`);
    let size = 0;
    for await (const chunk of resuming((from) => get(url, from), signal)) {
      size += chunk.length;
      if (size > file.size) break;
      hash.update(chunk);
      onBytes(file, chunk.length);
      yield chunk;
    }
    if (size !== file.size || hash.digest("hex") !== (file.lfs ?? file).oid) {
      throw new Error(`${file.path} arrived damaged: it does not have the size and hash that the hub lists. Try again`);
    }
  }

  return {
    name,
    files,
    stream,
    async text(path) {
      const file = files.find((listed) => listed.path === path);
      return file && text(stream(file));
    },
    watch(watched, report) {
      const total = watched.reduce((sum, { size }) => sum + size, 0);
      let done = 0;
      report({ done, total });
      onBytes = (file, count) => {
        if (!watched.includes(file)) return;
        const before = Math.floor((done / total) * 200);
        done += count;
        // At most 200 reports, however small the chunks are.
        if (Math.floor((done / total) * 200) > before) report({ done, total });
      };
    },
  };
}

function connect(name: string, signal: AbortSignal) {
  const endpoint = (process.env.HF_ENDPOINT?.trim() || "https://huggingface.co").replace(/\/+$/, "");
  const token = process.env.HF_TOKEN?.trim();
  // These two are checked here because fetch's own errors would quote them.
  if (!/^https?:\/\/[^@]+$/.test(endpoint) || !URL.canParse(endpoint)) {
    throw new Error("HF_ENDPOINT must be an http or https address, with no password in it");
  }
  if (token && !/^[!-~]+$/.test(token)) throw new Error("HF_TOKEN holds a character that no token has");

  async function get(url: string, from = 0): Promise<Response> {
    const headers = new Headers(from > 0 ? { range: `bytes=${from}-` } : {});
    // fetch drops this header when a redirect leads to another origin.
    if (token && new URL(url).origin === new URL(endpoint).origin) headers.set("authorization", `Bearer ${token}`);
    const response = await fetch(url, { headers, signal }).catch((error) => {
      signal.throwIfAborted();
      const code = error.cause?.code ?? "no connection";
      throw new Interruption(`it is not in the cache folder, and ${endpoint} cannot be reached (${code})`);
    });
    const { ok, status } = response;
    if (ok) return response;
    await response.body?.cancel();
    if (status === 429 || status >= 500) throw new Interruption(`${endpoint} answered HTTP ${status}. Try again later`);
    // To a stranger, the hub gives the same answer for a private repository as for none.
    const access = token ? "that HF_TOKEN gives access to it" : "set HF_TOKEN if it is private or gated";
    const message = `Cannot download local/${name}: ${endpoint} answered HTTP ${status}. Check the name, and ${access}.`;
    throw new ModelError("provider_error", message, { status });
  }
  return { endpoint, get };
}

/** A response's body. When the connection breaks, it asks for the rest. */
async function* resuming(get: (from: number) => Promise<Response>, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  let received = 0;
  for (let failures = 0; ; failures++) {
    try {
      const response = await get(received);
      // A server that ignores the range starts again from the first byte.
      let position = response.status === 206 ? received : 0;
      for await (const chunk of response.body ?? []) {
        const fresh = chunk.subarray(received - position);
        position += chunk.length;
        if (fresh.length === 0) continue;
        received = position;
        failures = 0;
        yield fresh;
      }
      return;
    } catch (error) {
      if (signal.aborted || error instanceof ModelError) throw error;
      if (failures === RETRIES)
        throw error instanceof Interruption ? error : new Error("the connection keeps breaking");
      await sleep(failures * 500, undefined, { signal });
    }
  }
}
