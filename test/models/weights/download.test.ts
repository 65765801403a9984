import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { text } from "node:stream/consumers";
import { weightsOf, weightsVersion } from "@loopwright/models/local";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { listen, startHub } from "./hub.ts";

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  return { ...real, writeFile: vi.fn(real.writeFile) };
});

const MODEL = Buffer.concat([Buffer.from("GGUF"), randomBytes(200_000)]);
const ONE = { "tiny.Q8_0.gguf": MODEL };
const isWhole = (path) => readFileSync(path).equals(MODEL);

/** A hub that sends half of the first download, and the rest when it is told to. */
async function stallingHub() {
  let stalled = null;
  const hub = await startHub(ONE, (_request, response) => {
    if (stalled) return false;
    stalled = response;
    response.write(MODEL.subarray(0, 100_000));
    return true;
  });
  const halfway = () => vi.waitUntil(() => stalled && hub.cached().length > 0, { timeout: 50_000 });
  return { ...hub, halfway, finish: () => stalled.end(MODEL.subarray(100_000)) };
}

describe("choosing a file", () => {
  const files = Object.fromEntries(
    [
      "m-Q4_K_M.gguf",
      "m-Q4_K.gguf",
      "m_q8_0.gguf",
      "m.BF16.gguf",
      "m.F16.gguf",
      "mmproj-m.F16.gguf",
      "big/m-Q6_K-00002-of-00002.gguf",
      "big/m-Q6_K-00001-of-00002.gguf",
    ].map((path) => [path, path]),
  );

  test.each([
    ["", "m-Q4_K_M.gguf"],
    [":q4_k", "m-Q4_K.gguf"],
    [":Q8_0", "m_q8_0.gguf"],
    [":F16", "m.F16.gguf"],
  ])("a/b%s is %s", async (ending, file) => {
    await startHub(files);
    expect(readFileSync(await weightsOf(`a/b${ending}`), "utf8")).toBe(file);
  });

  test("a model in parts comes whole, under the names that llama.cpp looks for", async () => {
    const hub = await startHub(files);
    expect(basename(await weightsOf("a/b:Q6_K"))).toBe("Q6_K-00001-of-00002.gguf");
    expect(hub.cached()).toContain("Q6_K-00002-of-00002.gguf");
  });

  test("a quantization that is not there is refused with those that are", async () => {
    await startHub(files);
    await expect(weightsOf("a/b:Q2_K")).rejects.toThrow(/no Q2_K.*:Q4_K_M, :Q4_K, :Q8_0, :BF16, :F16, :Q6_K/);
  });

  test("of two models with one quantization, neither is guessed", async () => {
    await startHub({ "base-Q8_0.gguf": "base", "chat-Q8_0.gguf": "chat" });
    await expect(weightsOf("a/b")).rejects.toThrow(":BASE-Q8_0, :CHAT-Q8_0");
    expect(readFileSync(await weightsOf("a/b:chat-Q8_0"), "utf8")).toBe("chat");
  });

  test.each(["a/..", "a/../../b", "a/b:../c", "a\\..\\b/c", "a/b/c", "a", "", "a/b?c", "a/%2e%2e"])(
    "the name %j is refused before any request",
    async (name) => {
      const hub = await startHub(ONE);
      await expect(weightsOf(name)).rejects.toThrow("names no model");
      expect(hub.requests).toEqual([]);
    },
  );

  test("a file's name in the repository does not lead out of its folder", async () => {
    const hub = await startHub({ "x/..\\..\\y.gguf": MODEL });
    expect(await weightsOf("a/b")).toBe(join(hub.cache, "models/a/b/X_.._.._Y.gguf"));
  });

  test("a user's file is used where it is, if it is a GGUF", async () => {
    const { cache, requests } = await startHub(ONE);
    const path = join(cache, "my model.gguf");
    await expect(weightsOf(path)).rejects.toThrow(`${path}: there is no such file`);
    writeFileSync(path, "version https://git-lfs.github.com/spec/v1");
    const before = weightsVersion(path);
    await expect(weightsOf(path)).rejects.toThrow("is not a GGUF file");
    writeFileSync(path, MODEL);
    expect(await weightsOf(relative(".", path))).toBe(path);
    expect(weightsVersion(path)).not.toBe(before);
    expect(requests).toEqual([]);
  });
});

describe("the cache", () => {
  test("a cached model needs no request, by either name, and a missing one says that the hub is away", async () => {
    const hub = await startHub(ONE);
    const reports = [];
    const onProgress = (progress) => reports.push(progress);
    const path = await weightsOf("a/b", { onProgress });
    expect([reports[0], reports.at(-1)]).toEqual([0, MODEL.length].map((done) => ({ done, total: MODEL.length })));
    hub.requests.length = reports.length = 0;
    expect([await weightsOf("a/b", { onProgress }), await weightsOf("a/b:q8_0")]).toEqual([path, path]);
    expect([hub.requests, reports]).toEqual([[], []]);
    hub.close();
    await expect(weightsOf("a/other")).rejects.toThrow(/local\/a\/other: it is not in the cache .* cannot be reached/);
  });

  test("a cached file that was cut short is downloaded again", async () => {
    await startHub(ONE);
    truncateSync(await weightsOf("a/b"), 1000);
    expect(isWhole(await weightsOf("a/b"))).toBe(true);
  });

  test.each([
    ["a wrong byte", Buffer.from(MODEL).fill("x", 0, 1)],
    ["too few bytes", MODEL.subarray(0, -1)],
    ["too many bytes", Buffer.concat([MODEL, MODEL])],
  ])("a download with %s leaves nothing", async (_, bytes) => {
    const hub = await startHub(ONE, (_request, response) => response.end(bytes));
    await expect(weightsOf("a/b")).rejects.toThrow("tiny.Q8_0.gguf arrived damaged");
    expect(hub.cached()).toEqual([]);
  });

  test("a full disk is named, and what was written is removed", async () => {
    const hub = await startHub(ONE);
    vi.mocked(writeFile).mockImplementationOnce(async (path) => {
      writeFileSync(path, "GGUF");
      throw Object.assign(new Error("no space left on device"), { code: "ENOSPC", syscall: "write" });
    });
    await expect(weightsOf("a/b")).rejects.toThrow(/the disk of .* is full\. LOOPWRIGHT_CACHE/);
    expect(hub.cached()).toEqual([]);
    expect(isWhole(await weightsOf("a/b"))).toBe(true);
  });

  test.each([true, false])("a broken connection is taken up again (the server has ranges: %s)", async (hasRanges) => {
    const hub = await startHub(ONE, (request, response) => {
      const from = Number(/\d+/.exec(request.headers.range ?? "")?.[0]);
      if (!from) return response.write(MODEL.subarray(0, 50_000), () => response.socket.end()) || true;
      return hasRanges && response.writeHead(206).end(MODEL.subarray(from));
    });
    expect(isWhole(await weightsOf("a/b"))).toBe(true);
    expect(hub.downloads().at(-1).headers.range).toMatch(/^bytes=\d+-$/);
  });

  test("a hub that is busy when it is asked for its list of files is asked again", async () => {
    await startHub(ONE);
    const asked = vi.spyOn(globalThis, "fetch").mockResolvedValueOnce(new Response("Busy", { status: 503 }));
    onTestFinished(() => asked.mockRestore());
    expect(isWhole(await weightsOf("a/b"))).toBe(true);
    expect(asked.mock.calls[1][0]).toBe(asked.mock.calls[0][0]);
  });
});

describe("at the same time", () => {
  test("calls share one download, which goes on when one of them aborts", async () => {
    const hub = await stallingHub();
    const stop = new AbortController();
    const onProgress = vi.fn();
    const [first, second] = [weightsOf("a/b", { signal: stop.signal }), weightsOf("a/b", { onProgress })];
    await hub.halfway();
    stop.abort(new Error("no longer needed"));
    await expect(first).rejects.toThrow("no longer needed");
    hub.finish();
    expect(isWhole(await second)).toBe(true);
    expect(onProgress).toHaveBeenLastCalledWith({ done: MODEL.length, total: MODEL.length });
    expect(hub.downloads()).toHaveLength(1);
  });

  test("the download stops when its last caller aborts, and the next call starts afresh", async () => {
    const hub = await stallingHub();
    const stop = new AbortController();
    const call = weightsOf("a/b", { signal: stop.signal });
    await hub.halfway();
    stop.abort();
    await expect(call).rejects.toThrow("aborted");
    await vi.waitUntil(() => hub.cached().length === 0, { timeout: 50_000 });
    expect(isWhole(await weightsOf("a/b"))).toBe(true);
  });

  function otherProcess() {
    const source = "./packages/models/src/local/weights/index.ts";
    const script = `import { createJiti } from "jiti";
      const { weightsOf } = await createJiti(import.meta.url).import(${JSON.stringify(source)});
      process.stdout.write(await weightsOf("a/b"));`;
    const child = spawn(process.execPath, ["--input-type=module", "-e", script], { stdio: ["ignore", "pipe", 2] });
    onTestFinished(() => void child.kill("SIGKILL"));
    return child;
  }

  test("processes share one download", async () => {
    const hub = await stallingHub();
    const theirs = text(otherProcess().stdout);
    await hub.halfway();
    const ours = weightsOf("a/b");
    setTimeout(hub.finish, 300);
    expect(await ours).toBe(await theirs);
    expect(hub.downloads()).toHaveLength(1);
  });

  test("a killed download is not taken for a model, and is cleared away", async () => {
    const hub = await stallingHub();
    const child = otherProcess();
    await hub.halfway();
    child.kill("SIGKILL");
    await once(child, "exit");
    // In place of waiting for its lock to grow old.
    utimesSync(join(hub.cache, "models/a/b/.lock"), 0, 0);
    expect(isWhole(await weightsOf("a/b"))).toBe(true);
    expect(hub.cached()).toEqual(["Q8_0.gguf", "main-Q8_0.json", "main.json"]);
  });
});

describe("HF_TOKEN", () => {
  test("goes to the hub, and not to the host that the hub redirects to", async () => {
    const seen = [];
    const storage = await listen((request, response) => {
      seen.push(request.headers.authorization);
      response.end(MODEL);
    });
    const hub = await startHub(ONE, (_request, response) => response.writeHead(302, { location: storage.url }).end());
    vi.stubEnv("HF_TOKEN", "hf_secret\n");
    expect(isWhole(await weightsOf("a/b"))).toBe(true);
    expect(hub.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer hf_secret", "Bearer hf_secret"]);
    expect(seen).toEqual([undefined]);
  });

  test.each([
    ["", /HTTP 401.*set HF_TOKEN/],
    ["hf_secret", /HTTP 401.*HF_TOKEN gives access/],
    ["hf_secret\nmore", /HF_TOKEN holds a character/],
  ])("%j is never quoted in an error", async (token, message) => {
    await startHub(ONE, (request, response) => response.writeHead(401).end(request.headers.authorization));
    vi.stubEnv("HF_TOKEN", token);
    const error = await weightsOf("a/b").catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "ModelError", message: expect.stringMatching(message) });
    expect(`${error.stack} ${error.cause?.stack}`).not.toContain("hf_secret");
  });
});
