import { fallback, model, providers } from "loopwright/nodes";
import { describe, expect, test, vi } from "vitest";
import { fails, hello, lookup, providersFile, wired } from "./setup.ts";

async function requestOf(name, options = {}) {
  const { ask, sent } = wired([], options, name);
  await ask(hello);
  return sent[0];
}
const keyOf = async (name, options) => (await requestOf(name, options)).headers.authorization;

describe("keys", () => {
  test("a hosted provider takes its own variable, then the shared one, and else sends nothing", async () => {
    const { ask, sent } = wired([], {}, "groq/m");
    vi.stubEnv("OPENAI_API_KEY", "openai");
    await expect(ask(hello)).rejects.toThrow("Set GROQ_API_KEY or LOOPWRIGHT_API_KEY");
    vi.stubEnv("LOOPWRIGHT_API_KEY", "shared");
    await ask(hello);
    vi.stubEnv("GROQ_API_KEY", " own\r\n");
    await ask(hello);
    expect(sent.map(({ headers }) => headers.authorization)).toEqual(["Bearer shared", "Bearer own"]);
  });

  test("no key or OpenAI header goes to another host", async () => {
    const variables = [
      "OPENAI_API_KEY",
      "OPENAI_ADMIN_KEY",
      "OPENAI_ORG_ID",
      "OPENAI_PROJECT_ID",
      "LOOPWRIGHT_API_KEY",
    ];
    for (const name of variables) vi.stubEnv(name, "secret");
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Team: secret");
    const moved = { baseUrl: "https://proxy.test" };
    for (const [name, options] of [["ollama/m"], ["vllm/m"], ["https://mine.test#m"], ["openai/m", moved]]) {
      const { headers } = await requestOf(name, options);
      expect(JSON.stringify(headers)).not.toMatch(/secret|authorization|x-team/);
    }
    expect(JSON.stringify((await requestOf("groq/m", { apiKey: "own" })).headers)).not.toContain("secret");
    expect(await requestOf("openai/m")).toMatchObject({
      url: "https://api.openai.com/v1/chat/completions",
      headers: {
        authorization: "Bearer secret",
        "openai-organization": "secret",
        "openai-project": "secret",
        "x-team": "secret",
      },
    });
  });

  test("OpenAI's key and headers follow OPENAI_BASE_URL, and then never reach OpenAI", async () => {
    vi.stubEnv("OPENAI_API_KEY", "gateway");
    vi.stubEnv("OPENAI_ORG_ID", "team");
    const early = wired([], {}, "openai/m");
    vi.stubEnv("OPENAI_BASE_URL", "https://gateway.test/v1");
    expect(await requestOf("openai/m")).toMatchObject({
      url: "https://gateway.test/v1/chat/completions",
      headers: { authorization: "Bearer gateway", "openai-organization": "team" },
    });
    await expect(early.ask(hello)).rejects.toThrow("meant for OPENAI_BASE_URL");
    const direct = await requestOf("openai/m", { baseUrl: "https://api.openai.com" });
    expect(JSON.stringify([early.sent, direct.headers])).not.toMatch(/gateway|team/);
  });

  test("a regional host of OpenAI gets its key and its strict schemas", async () => {
    vi.stubEnv("OPENAI_API_KEY", "k");
    const { ask, sent } = wired([], { baseUrl: "https://eu.api.openai.com" }, "openai/gpt-4o");
    await ask({ ...hello, schema: lookup.parameters });
    expect(sent[0].headers.authorization).toBe("Bearer k");
    expect(sent[0].body.response_format.json_schema.strict).toBe(true);
  });

  test.each([
    ["", "/openai/v1/chat/completions"],
    ["?api-version=2024-10-21", "/openai/deployments/big/chat/completions?api-version=2024-10-21"],
    ["/openai/deployments/x?api-version=2024-10-21", "/openai/deployments/x/chat/completions?api-version=2024-10-21"],
  ])("Azure's address with %j is called at %s, with a key or a token in its own header", async (rest, path) => {
    const host = "https://mine.openai.azure.com";
    const sentWith = async (apiKey) => {
      const { url, headers } = await requestOf(`${host}${rest}#big`, { apiKey });
      return [url, headers["api-key"], headers.authorization];
    };
    expect(await sentWith("k")).toEqual([host + path, "k", undefined]);
    expect(await sentWith("eyJ0")).toEqual([host + path, undefined, "Bearer eyJ0"]);
  });

  test("a local or custom server gets the key and headers that it is given", async () => {
    vi.stubEnv("VLLM_API_KEY", "local");
    expect(await keyOf("vllm/m")).toBe("Bearer local");
    const { headers } = await requestOf("https://mine.test#m", { apiKey: "given", headers: { "X-Title": "App" } });
    expect(headers).toMatchObject({ authorization: "Bearer given", "x-title": "App" });
  });

  test("an error never shows the key", async () => {
    const echoed = wired([fails(401, { error: { message: "Bad key sk-12345678" } })], { apiKey: "sk-12345678" });
    await expect(echoed.ask(hello)).rejects.toThrow("Bad key [redacted key]. Check the key.");
    await expect(wired([], { apiKey: "sk-1\n2" }).ask(hello)).rejects.toThrow(
      /^The key for model.test has a line break/,
    );
  });
});

test.each([
  ["http://host.test:8000", "http://host.test:8000/v1/chat/completions"],
  [" http://host.test/ ", "http://host.test/v1/chat/completions"],
  ["http://host.test/api/v4/", "http://host.test/api/v4/chat/completions"],
  ["http://host.test/v1/chat/completions", "http://host.test/v1/chat/completions"],
  ["https://host.test/openai/v1?api-version=2", "https://host.test/openai/v1/chat/completions?api-version=2"],
])("the base URL %j is called at %s", async (baseUrl, url) => {
  expect((await requestOf("ollama/qwen3:8b", { baseUrl })).url).toBe(url);
});

test("a call's settings win over the model's, field by field", async () => {
  const { ask, sent } = wired([], { settings: { temperature: 1, maxTokens: 9, extra: { seed: 1, top_k: 5 } } });
  await ask({ ...hello, settings: { temperature: 0, maxTokens: undefined, extra: { seed: 2 } } });
  expect(sent[0].body).toMatchObject({ temperature: 0, max_tokens: 9, seed: 2, top_k: 5 });
});

test.each([
  [() => model("opnai/gpt-4o"), 'Did you mean "openai/gpt-4o"?'],
  [() => model("gpt-4o"), 'Write "provider/model"'],
  [() => model("constructor/m"), "does not start with a provider"],
  [() => model("ollama"), "names no model"],
  [() => model("http://host.test"), "needs its name"],
  [() => model(undefined), "needs a name"],
  [() => model({ baseURL: "http://host.test", name: "m" }), "baseUrl"],
  [() => model({ baseUrl: "localhost:8000", name: "m" }), "starts with http://"],
  [() => model({ baseUrl: "http://me:pw@host.test", name: "m" }), "must not hold a user name"],
  [() => model("ollama/m", { maxRetries: -1 }), '"maxRetries" must be a whole number from 0'],
  [() => model("ollama/m", { settings: { max_tokens: 5 } }), "maxTokens"],
  [() => model("ollama/m", { settings: { temperature: "0.2" } }), '"temperature" must be a number'],
  [() => fallback([]), "takes a list of models"],
])("a mistake is named when the model is made: %s", (make, words) => {
  expect(make).toThrow(words);
});

describe("providers.json", () => {
  const mine = {
    "base-url": "https://mine.test",
    "api-key-env": "MINE_KEY",
    "default-model": "big",
    "default-temp": 0,
    "max-tokens": 99,
    "max-iterations": 4,
    "history-window": 20,
    "max-observation-chars": 500,
    mode: "anything",
  };

  test("adds a provider, with its defaults", async () => {
    providersFile({ mine });
    await expect(keyOf("mine")).rejects.toThrow("Set MINE_KEY");
    vi.stubEnv("MINE_KEY", "k");
    expect(await requestOf("mine")).toMatchObject({
      url: "https://mine.test/v1/chat/completions",
      headers: { authorization: "Bearer k" },
      body: { model: "big", temperature: 0, max_tokens: 99 },
    });
    expect(providers().at(-1).agent).toEqual({ maxSteps: 4, window: 20, maxResultChars: 500 });
  });

  test("changes a built-in field by field, but moves a key to another host only when it names it", async () => {
    vi.stubEnv("GROQ_API_KEY", "k");
    providersFile({ groq: { "default-model": "fast" } });
    expect(await requestOf("groq")).toMatchObject({ headers: { authorization: "Bearer k" }, body: { model: "fast" } });
    providersFile({ groq: { "base-url": "https://proxy.test" } });
    expect(await keyOf("groq/m")).toBeUndefined();
    providersFile({ groq: { "base-url": "https://proxy.test", "api-key-env": "GROQ_API_KEY" } });
    expect(await keyOf("groq/m")).toBe("Bearer k");
  });

  test("reads the same with a byte order mark, CRLF, blank lines and null fields", () => {
    providersFile({ mine });
    const clean = providers();
    providersFile(
      `\uFEFF\r\n${JSON.stringify({ mine: { ...mine, api: null } }, null, "\t").replaceAll("\n", "\r\n\r\n")}\r\n`,
    );
    expect(providers()).toEqual(clean);
  });

  test.each([
    ['{\n"a": {},\n}', "not valid JSON on line 3"],
    ["", "is empty"],
    ["[]", "must be an object of providers"],
    [{ a: "https://a.test" }, 'provider "a" must be an object'],
    [{ a: {} }, 'needs a "base-url"'],
    [{ "a/b": mine }, 'must have no "/"'],
    [{ a: { base_url: "https://a.test" } }, "base-url"],
    [{ a: { ...mine, "max-tokens": "99" } }, '"max-tokens" must be a whole number from 1, but it is "99"'],
    [{ a: { ...mine, "api-key-env": "sk-123" } }, "not the key itself"],
    [
      `{"a":{"default-model":${"[".repeat(100_000)}${"]".repeat(100_000)}}}`,
      '"default-model" must be 1 to 500 characters',
    ],
    [" ".repeat(1024 * 1024 + 1), "over the limit of 1 MiB"],
  ])("refuses bad file %#, naming the cause", (content, words) => {
    providersFile(content);
    expect(providers).toThrow(words);
  });

  test("must exist when it is named", () => {
    vi.stubEnv("LOOPWRIGHT_PROVIDERS", "no-such-providers.json");
    expect(providers).toThrow("There is no providers file at no-such-providers.json");
  });
});
