// Each contender loads the model, and gives `run`, which turns the requests into objects. Only `run` is timed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { generate } from "loopwright/nodes";
import { schema } from "./requests.mjs";

const REPOSITORY = "HuggingFaceTB/SmolLM2-360M-Instruct";
export const MODEL = `local/${REPOSITORY}:Q8_0`;

const { LOOPWRIGHT_CACHE, XDG_CACHE_HOME = join(homedir(), ".cache") } = process.env;
const modelPath = join(LOOPWRIGHT_CACHE ?? join(XDG_CACHE_HOME, "loopwright"), "models", REPOSITORY, "Q8_0.gguf");

const MAX_TOKENS = 200;

const extract = (model, { input }, examples) =>
  generate({ model, schema, prompt: "Extract the details of the request.", source: input, examples });

/** The messages that Loopwright sends for each request, so that the others are asked the same. */
async function promptsOf(requests, examples) {
  const prompts = [];
  function listener({ messages }) {
    prompts.push(messages);
    return "{}";
  }
  for (const request of requests) await extract(listener, request, examples);
  return prompts;
}

function parse(reply) {
  try {
    return JSON.parse(reply);
  } catch {
    return {};
  }
}

/** At its defaults, with every call started at once. It also validates, finds each value and gives a confidence. */
async function loopwright(requests, examples) {
  await generate({ model: MODEL, prompt: "Say hello." });
  return { run: () => Promise.all(requests.map(async (each) => (await extract(MODEL, each, examples)).output)) };
}

/** One sequence for all prompts, so that it too keeps their shared start. */
async function chatSession(requests, examples) {
  const { ChatMLChatWrapper, getLlama, LlamaChatSession } = await import("node-llama-cpp");
  // Its default is at least four threads, which is many times slower on fewer cores.
  const llama = await getLlama({ build: "never" });
  llama.maxThreads = Number(process.env.BENCH_THREADS ?? llama.cpuMathCores);
  const context = await (await llama.loadModel({ modelPath })).createContext({ contextSize: 1024 });
  const session = new LlamaChatSession({
    contextSequence: context.getSequence(),
    chatWrapper: new ChatMLChatWrapper(),
  });
  const prompts = await promptsOf(requests, examples);
  const toItem = ({ role, content }) =>
    role === "assistant" ? { type: "model", response: [content] } : { type: role, text: content };
  await session.prompt("Say hello.", { maxTokens: 10 });
  return {
    async run() {
      const outputs = [];
      for (const messages of prompts) {
        session.setChatHistory(messages.slice(0, -1).map(toItem));
        const options = { maxTokens: MAX_TOKENS, repeatPenalty: false };
        outputs.push(parse(await session.prompt(messages.at(-1).content, options)));
      }
      return outputs;
    },
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** With its own choice of threads and slots, and every request sent at once. */
async function llamaServer(requests, examples) {
  const port = await freePort();
  const flags = ["--model", modelPath, "--port", port, "--ctx-size", 8192, "--jinja"];
  const server = spawn(process.env.LLAMA_SERVER, flags.map(String), { stdio: "ignore" });
  process.on("exit", () => server.kill());
  server.unref();
  async function ask(messages) {
    const body = JSON.stringify({ messages, temperature: 0, max_tokens: MAX_TOKENS });
    const response = await fetch(`http://127.0.0.1:${port}/v1/chat/completions`, { method: "POST", body });
    return (await response.json()).choices[0].message.content;
  }
  while (!(await ask([{ role: "user", content: "Say hello." }]).catch(() => false))) {
    if (server.exitCode !== null) throw new Error(`llama-server ended with code ${server.exitCode}.`);
    await sleep(200);
  }
  const prompts = await promptsOf(requests, examples);
  return { run: () => Promise.all(prompts.map(async (messages) => parse(await ask(messages)))) };
}

export const CONTENDERS = { loopwright, chatSession, llamaServer };
