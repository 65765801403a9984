import { memoryStore } from "loopwright";
import { agent, tool } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { afterEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { ODD_SCHEMAS } from "./odd-schemas.ts";
import { results, spy } from "./setup.ts";

async function callOnce(made, args: unknown = {}, options = {}) {
  const result = await agent({
    name: "helper",
    model: scripted([{ tool: made.name, args }, "Done"]),
    tools: [made],
  }).run("Go", options);
  return { ...result.toolCalls[0], text: results(result.messages)[0] ?? "", id: result.id };
}
const echo = (input) => tool({ name: "echo", description: "", input, run: (args) => args });

describe("arguments", () => {
  const json = {
    $schema: "http://json-schema.org/draft-07/schema#",
    type: "object",
    properties: {
      path: { type: "string", minLength: 2 },
      lines: { type: "array", items: { $ref: "#/definitions/n" } },
    },
    definitions: { n: { type: "integer", minimum: 1 } },
    required: ["path"],
    additionalProperties: false,
  };
  const zod = z.strictObject({ path: z.string().min(2), lines: z.array(z.int().min(1)).optional() });

  describe.each([
    ["JSON Schema", json],
    ["zod", zod],
  ])("in %s", (_, input) => {
    test("are repaired where they have one reading", async () => {
      expect((await callOnce(echo(input), "{'path': 'ab', lines: ['3'],}")).result).toEqual({ path: "ab", lines: [3] });
      expect((await callOnce(echo(input), { path: "ab", lines: null })).result).toEqual({ path: "ab" });
    });

    test.each([
      [{ pth: "ab" }, /Did you mean "path"/],
      [{ path: "a" }, /^- path: /],
      [{ path: "ab", lines: [1, 0] }, /^- lines\[1\]: /],
      [{ path: "ab", force: true }, /force/],
      [{ path: 7 }, /wrong type/],
      ["[]", /object/],
    ])("%j are refused by place", async (args, problem) => {
      const { error = "" } = await callOnce(echo(input), args);
      expect(error.split("\n").slice(1, -1)).toContainEqual(expect.stringMatching(problem));
    });

    test("have one line for one fault", async () => {
      expect((await callOnce(echo(input), { path: "a" })).error?.split("\n")).toHaveLength(3);
    });
  });

  test("of a tool that takes anything arrive as they were sent", async () => {
    for (const args of [{}, { data: { a: 1 } }, { type: "object" }, { result: [1] }]) {
      expect((await callOnce(echo({ type: "object" }), args)).result).toEqual(args);
    }
    expect((await callOnce(echo({}), "[1]")).error).toMatch(/object/);
  });

  test("of null are none", async () => {
    expect(await callOnce(echo(z.object({})), "null")).toMatchObject({ args: {}, result: {} });
  });

  test("are checked against patterns and `nullable` as other languages write them", async () => {
    const made = echo({
      properties: { id: { type: "string", nullable: true, pattern: "^[\\w-.]+\\@\\p{L}\\\\d\\.$" } },
    });
    for (const id of ["a-b.c@é\\d.", null]) expect((await callOnce(made, { id })).result).toEqual({ id });
    for (const id of ["a,b@é\\d.", "a@é\\dx"]) expect((await callOnce(made, { id })).error).toMatch(/not match/);
  });

  test("of a schema with an id are shown at the root", async () => {
    const model = scripted(["Done"]);
    await agent({ model, tools: [echo(z.object({ port: z.string() }).meta({ id: "Trip" }))] }).run("Go");
    const parameters = model.requests[0]?.tools?.[0]?.parameters;
    expect(parameters).toMatchObject({ properties: { port: { type: "string" } }, required: ["port"] });
    expect(parameters).not.toHaveProperty("$ref");
  });

  test("that are nested too deep, or whose check throws, fail that call alone", async () => {
    expect((await callOnce(echo({}), `${'{"a":'.repeat(5000)}1${"}".repeat(5000)}`)).error).toMatch(/not accepted/);
    const touchy = z.object({}).refine(() => Promise.reject(new Error("No database")));
    expect((await callOnce(echo(touchy))).error).toMatch(/could not be checked.*No database/);
  });

  test("can be changed by the tool without changing the record", async () => {
    const [sort] = spy("sort", ({ list }) => list.sort());
    expect(await callOnce(sort, { list: [2, 1] })).toMatchObject({ args: { list: [2, 1] }, result: [1, 2] });
  });
});

describe("results", () => {
  const giving = (value, options = {}) => callOnce(spy("give", () => value)[0], {}, options);

  test.each([
    [undefined, "(no output)"],
    ["", "(no output)"],
    [false, "false"],
    [{ n: 1n, at: new Date(0), x: Number.NaN }, '{"n":"1","at":"1970-01-01T00:00:00.000Z","x":"NaN"}'],
    [new Map([["a", new Set([1])]]), '[["a",[1]]]'],
    ["half \ud83d", "half \ufffd"],
  ])("%o reaches the model as %s", async (value, text) => {
    expect((await giving(value)).text).toBe(text);
  });

  test("that are no JSON say that the tool did run", async () => {
    const loop: Record<string, unknown> = {};
    loop.self = loop;
    expect((await giving(loop)).error).toMatch(/^The tool ran, but/);
    expect((await giving(JSON.parse("[".repeat(300) + "]".repeat(300)))).error).toMatch(/limit of 100 levels/);
  });

  test("that the tool forgot to await or read are an error, not an empty object", async () => {
    expect((await giving([1].map(async (n) => n))).error).toMatch(/type Promise/);
    expect((await giving(new Response("text"))).error).toMatch(/type Response/);
    expect((await giving({ rows: new Set([1]).values() })).error).toMatch(/type Set Iterator/);
    expect((await giving([{}, [], new (class Empty {})()])).result).toEqual([{}, [], {}]);
  });

  test("are cut for the model, which is told so, and kept whole up to a million characters", async () => {
    const long = `start${"x".repeat(5000)}end`;
    const { text, result } = await giving(long, { maxResultChars: 300 });
    expect(text).toMatch(/^startx+\n\[Cut from 5008 characters.*\]\nx+end$/);
    expect([text.length, result]).toEqual([300, long]);
    expect((await giving("x".repeat(2_000_000))).result).toHaveLength(50_000);
  });
});

describe("secrets", () => {
  afterEach(() => void vi.unstubAllEnvs());
  const SECRET = 'sk-"tide"/pool 9';

  test("reach no model, listener or store, from a result or an error", async () => {
    vi.stubEnv("ACME_API_KEY", SECRET);
    vi.stubEnv("DATABASE_URL", "postgres://app:hunter2222@db/x");
    const tools = [
      spy("leak", () => ({ [SECRET]: [JSON.stringify({ SECRET }), encodeURIComponent(SECRET), "hunter2222"] }))[0],
      spy("boom", () => Promise.reject(new Error(`Bad key ${SECRET}`)))[0],
    ];
    const [model, store, events] = [
      scripted([[{ tool: "leak" }, { tool: "boom" }], "Done"]),
      memoryStore(),
      [] as unknown[],
    ];
    const result = await agent({ name: "helper", model, tools }).run("Go", {
      store,
      onEvent: (event) => events.push(event),
    });
    expect(result.toolCalls[1]?.error).toBe("Bad key [redacted ACME_API_KEY]");
    expect(JSON.stringify([result, events, model.requests, await store.load(result.id)])).not.toMatch(/tide|hunter2/);
  });

  test("are redacted before a result is cut", async () => {
    vi.stubEnv("ACME_TOKEN", "tidetidetidetidetide");
    const [leak] = spy("leak", () => `tidetidetidetidetide${"x".repeat(99)}`);
    expect((await callOnce(leak, {}, { maxResultChars: 16 })).text).not.toContain("tide");
  });

  test.each([
    ...["OPENAI_API_KEY", "PGPASSWORD", "MYSQL_PWD", "npm_config__authToken", "AWS_SECRET_ACCESS_KEY"].map((name) => [
      name,
      true,
    ]),
    ...["PWD", "MONKEY", "GIT_AUTHOR_NAME", "SSH_AUTH_SOCK", "TOKEN_FILE", "MAX_TOKENS", "KEYMAP"].map((name) => [
      name,
      false,
    ]),
  ])("%s holds one: %s", async (name, isSecret) => {
    vi.stubEnv(String(name), "rockpool");
    expect((await callOnce(spy("leak", () => "rockpool")[0])).text).toBe(isSecret ? `[redacted ${name}]` : "rockpool");
  });
});

test("an agent's schema may be async and give what is not JSON", async () => {
  const schema = z.object({ on: z.coerce.date() }).refine(async () => true);
  const { output } = await agent({ model: () => '{"on": "2024-02-29"}', schema }).run("Go");
  expect(output).toEqual({ on: new Date("2024-02-29") });
});

describe("a variable whose name only mentions a secret", () => {
  afterEach(() => void vi.unstubAllEnvs());

  test.each([
    ["CACHE_KEY_PREFIX", "orders", false],
    ["CACHE_KEY", "orders", false],
    ["SORT_KEY", "created_at", false],
    ["TOKEN_TTL_MS", "3600000", false],
    ["ACCESS_TOKEN_EXPIRES_IN", "604800", false],
    ["PASSWORD_HASH_ALGORITHM", "argon2id", false],
    ["API_KEY_HEADER", "x-api-key", false],
    ["AUTH_PROVIDER", "google", false],
    ["AUTH_REDIRECT", "https://shop.example/welcome", false],
    ["OAUTH_TOKEN_URL", "https://login.example/oauth2/token", false],
    ["JWT_ISSUER", "shop.example", false],
    ["COOKIE_DOMAIN", "shop.example", false],
    ["KEY_VAULT_REGION", "westeurope", false],
    ["AUTH_HEADER", "Bearer rockpool", true],
    ["COSMOS_PRIMARY_KEY", "q8Zr2mWx91LkTe4vNb7s==", true],
    ["KEY_FOR_MAPS", "3f9a1c77e0b24d58a6c1", true],
    ["TOKEN_URL", "https://login.example/?t=3f9a1c77e0b24d58a6c1", true],
    ["SLACK_WEBHOOK_URL", "https://hooks.example/rockpool", true],
    ["STRIPE_KEY", "rockpool", true],
    ["SESSION_KEY_BACKUP", "rockpool", true],
    ["SESSION_KEY_PREFIX", "rockpool", false],
    ["STRIPE_KEY_LIVE", "rockpool", true],
    ["OPENAI_API_KEY_2", "rockpool", true],
    ["API_KEY_MAPS", "rockpool", true],
    ["SECRET_KEY_BASE", "rockpool", true],
    ["DB_PASSWORD_ORDERS", "123456", true],
    ["DB_PASS_ORDERS", "rockpool", true],
  ])("%s=%s holds one: %s", async (name, value, isSecret) => {
    vi.stubEnv(name, value);
    expect((await callOnce(spy("leak", () => value)[0])).text).toBe(isSecret ? `[redacted ${name}]` : value);
  });
});

test.each(ODD_SCHEMAS)("a tool whose schema is odd but legal is callable: %s", async (name, input, args) => {
  const [odd, calls] = spy(name, undefined, { input });
  const { toolCalls } = await agent({ model: scripted([{ tool: name, args }, "Done"]), tools: [odd] }).run("Go");
  expect([toolCalls[0].error, calls]).toEqual([undefined, [args]]);
});
