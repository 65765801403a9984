import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { filesystem } from "loopwright/nodes";
import { describe, expect, test, vi } from "vitest";
import { calling, folder, use } from "./setup.ts";

/** A writable root, with a folder beside it whose name starts the same. */
function fenced(files = {}) {
  const base = folder({ "root-other/private.txt": "outside", "root/notes.txt": "inside" });
  const root = join(base, "root");
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(join(root, name, ".."), { recursive: true });
    fs.writeFileSync(join(root, name), content);
  }
  return { base, root, other: join(base, "root-other"), files: filesystem({ root, writable: true }) };
}

describe("reading", () => {
  test("is all that it can do by default", async () => {
    const files = filesystem({ root: folder({ "a.txt": "héllo\n", "sub/b.txt": "", "..c": "dots" }) });
    expect(files.tools.map(({ name, destructive }) => [name, destructive])).toEqual([
      ["read_file", undefined],
      ["list_dir", undefined],
    ]);
    expect((await use(files, "read_file", { path: "sub/../a.txt" })).result).toBe("héllo\n");
    expect((await use(files, "read_file", { path: "..c" })).result).toBe("dots");
    expect((await use(files, "list_dir")).result).toBe("..c\na.txt\nsub/");
  });

  test("a long file comes in pages that join up exactly", async () => {
    const text = `${"a line of text\n".repeat(9)}${"😀".repeat(150)}end`;
    const files = filesystem({ root: folder({ "long.txt": text }), maxReadChars: 101 });
    const pages = [];
    for (let offset = 0; offset !== undefined; ) {
      const { result } = await use(files, "read_file", { path: "long.txt", offset });
      const [, body, next] = /^([\s\S]*?)(?:\n\[Characters .* offset (\d+)\.\])?$/.exec(result);
      expect(body.length).toBeLessThanOrEqual(102);
      expect(body.isWellFormed()).toBe(true);
      pages.push(body);
      offset = next && Number(next);
    }
    expect(pages.join("")).toBe(text);
    expect((await use(files, "read_file", { path: "long.txt", offset: 9999 })).error).toMatch(/past the end/);
  });

  test("a secret is redacted even where a page would split it", async () => {
    vi.stubEnv("DEMO_API_KEY", "made-up-0123456789");
    const files = filesystem({ root: folder({ "log.txt": "key made-up-0123456789" }) });
    const { result } = await use(files, "read_file", { path: "log.txt", offset: 8 }).finally(vi.unstubAllEnvs);
    expect(result).not.toContain("0123456789");
  });

  test("what stood for a secret is not written back over it", async () => {
    vi.stubEnv("DEMO_API_KEY", "made-up-0123456789");
    const root = folder({ "app.ini": "key=made-up-0123456789" });
    const files = filesystem({ root, writable: true });
    const { result } = await use(files, "read_file", { path: "app.ini" });
    const edit = { path: "app.ini", content: `${result}\nport=80` };
    expect((await use(files, "write_file", edit).finally(vi.unstubAllEnvs)).error).toMatch(/stands for a secret/);
    expect(fs.readFileSync(join(root, "app.ini"), "utf8")).toBe("key=made-up-0123456789");
  });

  test("a byte order mark is dropped, and what is not text is refused with the cause", async () => {
    const { root, files } = fenced({
      "bom.txt": "\ufeffa\r\nb",
      "latin.txt": Buffer.from("café", "latin1"),
      "wide.txt": Buffer.from("text", "utf16le"),
      "huge.txt": "",
    });
    fs.truncateSync(join(root, "huge.txt"), 33 * 1024 * 1024);
    execFileSync("mkfifo", [join(root, "pipe")]);
    expect((await use(files, "read_file", { path: "bom.txt" })).result).toBe("a\r\nb");
    const causes = {
      "latin.txt": /not UTF-8/,
      "wide.txt": /not UTF-8/,
      "huge.txt": /limit of 32 MiB/,
      pipe: /not an ordinary file/,
      ".": /Use list_dir/,
      nothing: /does not exist/,
      "notes.txt/x": /as if it were a folder/,
      "a\0b": /NUL/,
    };
    for (const [path, cause] of Object.entries(causes)) {
      const { error } = await use(files, "read_file", { path });
      expect(error, path).toMatch(cause);
      expect(error).not.toContain(root);
    }
  });
});

describe("the root", () => {
  test("cannot be left by .., an absolute path or a link", async () => {
    const { root, other, files } = fenced();
    fs.symlinkSync(other, join(root, "door"));
    fs.symlinkSync(join(other, "private.txt"), join(root, "window"));
    fs.symlinkSync(join(other, "new.txt"), join(root, "broken"));
    const paths = ["../root-other/private.txt", join(other, "private.txt"), "door/private.txt", "door/new/file.txt"];
    for (const path of [...paths, "window", "broken", "broken/below", "door", ".."]) {
      expect((await use(files, "read_file", { path })).error, path).toMatch(/root folder/);
      expect((await use(files, "list_dir", { path })).error, path).toMatch(/root folder/);
      expect((await use(files, "write_file", { path, content: "x" })).error, path).toMatch(/root folder/);
    }
    for (const path of paths) expect((await use(files, "delete_file", { path })).error, path).toMatch(/root folder/);
    expect(fs.readdirSync(other)).toEqual(["private.txt"]);
    expect(fs.readFileSync(join(other, "private.txt"), "utf8")).toBe("outside");
  });

  test("deleting a link, or writing to a hard link, leaves the file outside as it was", async () => {
    const { root, other, files } = fenced();
    fs.symlinkSync(join(other, "private.txt"), join(root, "soft"));
    fs.linkSync(join(other, "private.txt"), join(root, "hard"));
    await use(files, "delete_file", { path: "soft" });
    await use(files, "write_file", { path: "hard", content: "new" });
    expect(fs.readdirSync(root)).toEqual(["hard", "notes.txt"]);
    expect(fs.readFileSync(join(other, "private.txt"), "utf8")).toBe("outside");
  });

  test("may itself be a link, and links and absolute paths inside it work", async () => {
    const { base, root } = fenced();
    fs.symlinkSync(root, join(base, "alias"));
    fs.symlinkSync("notes.txt", join(root, "latest"));
    const files = filesystem({ root: join(base, "alias") });
    for (const path of ["latest", join(root, "notes.txt"), join(base, "alias/notes.txt")]) {
      expect((await use(files, "read_file", { path })).result).toBe("inside");
    }
  });

  test("bad options are refused at once", () => {
    const root = folder();
    expect(() => filesystem({ root: join(root, "none") })).toThrow(/must be a folder that exists/);
    expect(() => filesystem({ root, writeable: true })).toThrow(/Did you mean "writable"/);
    expect(() => filesystem({ root, writable: "false" })).toThrow(/"writable" must be true or false/);
    expect(() => filesystem()).toThrow(/"root" must be/);
  });
});

describe("credential files", () => {
  const closed = [".env", ".ENV.local", "app/prod.env", ".env.bak", ".ssh/config", "id_ed25519", "tls/server.key"];
  closed.push(".aws/credentials", ".npmrc", ".git/config", "secrets.yaml", "credentials.json.old", ".mcp.json");

  test("cannot be read, written or deleted, by name or through a link", async () => {
    const { root, files } = fenced(Object.fromEntries(closed.map((name) => [name, "made up"])));
    fs.symlinkSync(".env", join(root, "harmless.txt"));
    for (const path of [...closed, "harmless.txt"]) {
      expect((await use(files, "read_file", { path })).error, path).toMatch(/hold credentials/);
      expect((await use(files, "write_file", { path, content: "" })).error, path).toMatch(/hold credentials/);
    }
    for (const path of closed) expect((await use(files, "delete_file", { path })).error, path).toMatch(/credentials/);
  });

  test("include a private key of any name, but not files that only sound like them", async () => {
    const open = [
      ".env.example",
      "id_rsa.pub",
      "src/secrets.ts",
      "environment.md",
      "keyboard.txt",
      "secrets/README.md",
    ];
    const { files } = fenced({
      ...Object.fromEntries(open.map((name) => [name, "fine"])),
      "deploy.txt": `-----BEGIN PRIVATE KEY-----\n${"A".repeat(64)}\n`,
    });
    expect((await use(files, "read_file", { path: "deploy.txt" })).error).toMatch(/private key/);
    for (const path of open) expect((await use(files, "read_file", { path })).result, path).toBe("fine");
  });
});

describe("writing", () => {
  test("waits for approval", async () => {
    const { root, files } = fenced();
    const calls = [
      { tool: "write_file", args: { path: "new.txt", content: "x" } },
      { tool: "delete_file", args: { path: "notes.txt" } },
    ];
    const { toolCalls } = await calling(files, calls).run("Go");
    for (const { error } of toolCalls) expect(error).toMatch(/needs approval/);
    expect(fs.readdirSync(root)).toEqual(["notes.txt"]);
  });

  test("calls made together take effect in order", async () => {
    const { files } = fenced();
    const path = "a/b/c.txt";
    const calls = [
      { tool: "write_file", args: { path, content: "one" } },
      { tool: "read_file", args: { path } },
      { tool: "delete_file", args: { path } },
      { tool: "list_dir", args: { path: "a/b" } },
    ];
    const { toolCalls } = await calling(files, calls, { approve: () => true }).run("Go");
    expect(toolCalls.map(({ result }) => result)).toEqual([
      'Created "a/b/c.txt" (3 bytes).',
      "one",
      'Deleted "a/b/c.txt".',
      "(empty folder)",
    ]);
  });

  test("keeps a file's mode, and spares folders, git hooks and stored runs", async () => {
    const { root, files } = fenced({ "run.sh": "old", "sub/x": "" });
    fs.chmodSync(join(root, "run.sh"), 0o775);
    await use(files, "write_file", { path: "run.sh", content: "new" });
    expect(fs.statSync(join(root, "run.sh")).mode & 0o777).toBe(0o775);
    for (const path of ["sub", "."]) expect((await use(files, "delete_file", { path })).error).toMatch(/is a folder/);
    for (const path of [".git/hooks/pre-commit", ".loopwright/runs.db"]) {
      expect((await use(files, "write_file", { path, content: "" })).error).toMatch(/may be changed/);
    }
  });
});
