import { randomBytes } from "node:crypto";
import { statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { file, generate, model } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { chunk, fails, hello, oneNode, serve, stream, tempFolder, wired } from "./setup.ts";

function saved(name, content) {
  const path = join(tempFolder(), name);
  writeFileSync(path, content);
  return path;
}
const bytes = (text) => Buffer.from(text, "latin1");
const png = () => file(saved("photo.JPG", bytes("\x89PNG\r\n")));
const pdf = () => file(saved("a.pdf", "%PDF-1.7"));
const withParts = (...content) => ({ messages: [{ role: "user", content }] });

test("a file is known by its content, not its name", () => {
  expect(png()).toEqual({ type: "image_url", image_url: { url: "data:image/png;base64,iVBORw0K" } });
  expect(file(saved("scan", bytes("\xff\xd8\xff\xe0"))).image_url.url).toMatch(/^data:image\/jpeg/);
  expect(pdf()).toEqual({
    type: "file",
    file: { filename: "a.pdf", file_data: "data:application/pdf;base64,JVBERi0xLjc=" },
  });
});

test("text reads the same with a byte order mark and CRLF, and by URL", () => {
  const clean = { type: "text", text: 'File "é 1.csv":\nport\nBrest é\n' };
  expect(file(saved("é 1.csv", "port\nBrest é\n"))).toEqual(clean);
  expect(file(pathToFileURL(saved("é 1.csv", "\uFEFFport\r\nBrest é\r\n")))).toEqual(clean);
});

test("a file that cannot be sent is named, with the cause", () => {
  const huge = saved("huge.pdf", "%PDF-");
  truncateSync(huge, 21 * 1024 * 1024);
  expect(() => file(huge)).toThrow("huge.pdf is over the limit of 20 MiB");
  expect(() => file("no-such.png")).toThrow("there is no file at no-such.png");
  expect(() => file(tempFolder())).toThrow("there is no file at");
  expect(() => file(saved("a.txt", ""))).toThrow("a.txt is empty");
  expect(() => file(saved("a.exe", "MZ\x03\x04\0"))).toThrow("a.exe is not a PNG");
  expect(() => file(saved("old.txt", bytes("caf\xe9")))).toThrow("UTF-8 text");
  expect(() => file("https://a.test/a.png")).toThrow("image_url");
});

test.each(["chat", "responses"])("files reach a model over the %s API", async (api) => {
  const brain = scripted(["ok"]);
  const request = withParts(png(), pdf(), file(saved("a.txt", "Hi")));
  await model((await serve(brain)).modelName, { api })(request);
  expect(brain.requests[0].messages).toEqual(request.messages);
});

test("a model that cannot take a file says so by name", async () => {
  const url = { type: "image_url", image_url: { url: "https://a.test/a.png" } };
  const ask = (name, part, ...answers) => wired(answers, { apiKey: "key" }, name).ask(withParts(part));
  await expect(ask("anthropic/m", pdf())).rejects.toThrow(
    'anthropic/m cannot take the file "a.pdf". A model from @ai-sdk/anthropic can.',
  );
  await expect(ask("ollama/m", pdf())).rejects.toThrow('ollama/m cannot take the file "a.pdf"');
  await expect(ask("ollama/m", url)).rejects.toThrow("ollama/m cannot take an image by its URL");
  await expect(ask("groq/m", pdf(), fails(400, { error: "content must be a string" }))).rejects.toThrow(
    'The request holds the file "a.pdf". Check that groq/m can read that.',
  );
});

test("a large file is stored once, through three attempts, a pause and another call", async () => {
  const size = 600_000;
  const path = saved("big.pdf", Buffer.concat([bytes("%PDF-"), randomBytes(size)]));
  const ask = (ctx) => generate({ ctx, schema: z.number(), prompt: withParts(file(path)).messages });
  const flow = oneNode(async (_, ctx) => {
    await ask(ctx);
    await ctx.ask("go", { prompt: "Go on?", schema: z.boolean() });
    return { n: (await ask(ctx)).output };
  });
  const database = join(tempFolder(), "runs.db");
  const options = { store: sqliteStore(database), deps: { model: scripted(["no", "nor this", "1", "2"]) } };
  const { id } = await flow.run({}, options);
  expect((await flow.resume(id, { ...options, answer: true })).state.n).toBe(2);
  await options.store.close();
  // Base64 makes one copy 1.33 times the file's size.
  expect(statSync(database).size / size).toBeLessThan(2);
});

describe("Ollama", () => {
  const user = (content) => ({ role: "user", content });
  const long = "The tide comes in. ".repeat(1000);

  test.each([
    ["a long message", [user(long)]],
    ["an early message, which it drops whole", [user(long), { role: "assistant", content: "Noted." }, user("Well?")]],
  ])("is caught cutting %s, also when it is reached by its URL", async (_, messages) => {
    const server = await serve(() => "A confident answer.", { provider: "ollama" });
    for (const ask of [server.model, model(server.modelName)]) {
      await expect(ask({ messages, settings: { temperature: 0 } })).rejects.toMatchObject({
        reason: "context",
        message: expect.stringContaining("OLLAMA_CONTEXT_LENGTH"),
        usage: { requests: 1 },
      });
    }
  });

  test("is caught forgetting the prompt while it writes", async () => {
    const server = await serve(() => long, { provider: "ollama" });
    await expect(server.model(hello)).rejects.toMatchObject({ reason: "context" });
  });

  test("answers a long prompt that fits", async () => {
    const server = await serve(() => "High.", { provider: "ollama" });
    expect((await server.model({ messages: [user(long.slice(0, 15_000))] })).message.content).toBe("High.");
  });

  test("is caught ignoring an image", async () => {
    const answer = () => stream({ ...chunk({ content: "A cat." }, "stop"), system_fingerprint: "fp_ollama" });
    const fetch = async (url) =>
      url.endsWith("/api/show") ? Response.json({ capabilities: ["completion"] }) : answer();
    const ask = model("ollama/blind", { fetch });
    await expect(ask(withParts(png()))).rejects.toThrow("ollama/blind failed: the model cannot take an image");
  });
});
