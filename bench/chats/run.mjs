// Many chats streaming at once over HTTP: the time to the first token, and the server's memory and CPU for each chat.
// Run `npm run build` first. Usage: node bench/chats/run.mjs [chats] [server …]
import { fork } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { figure, median, table } from "../harness.mjs";

const CHATS = Number(process.argv[2] ?? 500);
const WARM_UP_CHATS = Math.ceil(CHATS / 5);
/** 100 new chats a second. */
const ARRIVAL_MS = 10;
const SERVERS = {
  bare: "No framework",
  loopwright: "Loopwright, on SQLite",
  ai: "AI SDK `streamText`, no store",
};

/** Resolves at the first token. `ended` resolves to whether the whole reply came. */
function openChat(port) {
  const message = { id: "m1", role: "user", parts: [{ type: "text", text: "Where is my order?" }] };
  const began = performance.now();
  return new Promise((resolve, reject) => {
    const headers = { "content-type": "application/json" };
    const sent = request({ host: "127.0.0.1", port, method: "POST", headers, agent: false }, (response) => {
      let text = "";
      const ended = new Promise((end) => response.on("close", () => end(/last".*data: \[DONE\]\n\n$/s.test(text))));
      response.on("error", () => {});
      response.setEncoding("utf8").on("data", (piece) => {
        text += piece;
        if (piece.includes('"text-delta"'))
          resolve({ ms: performance.now() - began, ended, drop: () => sent.destroy() });
      });
      void ended.then(() => reject(new Error(`A chat ended with no token: ${response.statusCode} ${text}`)));
    });
    sent.on("error", reject).end(JSON.stringify({ id: crypto.randomUUID(), messages: [message] }));
  });
}

async function openChats(port, count) {
  return Promise.all(Array.from({ length: count }, (_, index) => sleep(index * ARRIVAL_MS).then(() => openChat(port))));
}

async function measure(kind) {
  const child = fork(join(import.meta.dirname, "server.mjs"), [kind], { execArgv: ["--expose-gc"] });
  const reply = async () => (await once(child, "message"))[0];
  const ask = (command) => child.send(command) && reply();
  try {
    const port = await reply();
    const warmUp = await openChats(port, WARM_UP_CHATS);
    await ask("finish");
    await Promise.all(warmUp.map(({ ended }) => ended));
    const idle = await ask("measure");

    const chats = await openChats(port, CHATS);
    const busy = await ask("measure");
    await ask("finish");
    const failures = (await Promise.all(chats.map(({ ended }) => ended))).filter((isWhole) => !isWhole).length;
    const after = await ask("measure");

    for (const chat of await openChats(port, CHATS)) chat.drop();
    await ask("finish");
    const dropped = await ask("measure");

    const times = chats.map(({ ms }) => ms).sort((a, b) => a - b);
    const row = [
      SERVERS[kind],
      busy.streaming,
      failures,
      `${figure(median(times))} ms`,
      `${figure(times[Math.floor(CHATS * 0.95)])} ms`,
      `${figure((after.cpuMicros - idle.cpuMicros) / CHATS / 1000)} ms`,
      `${figure((busy.heap - idle.heap) / CHATS / 1024)} kB`,
      [idle, busy, after, dropped].map(({ heap }) => figure(heap / 2 ** 20)).join(" → "),
    ];
    if (failures > 0 || busy.streaming !== CHATS) process.exitCode = 1;
    return { row, slow: kind === "loopwright" ? await ask("slow reader") : undefined };
  } finally {
    if (child.connected) child.disconnect();
  }
}

const results = [];
for (const kind of process.argv.length > 3 ? process.argv.slice(3) : Object.keys(SERVERS))
  results.push(await measure(kind));
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, load ${figure(loadavg()[0])}\n`);
const header = [
  "Server",
  "At once",
  "Failed",
  "First token, median",
  "95th percentile",
  "CPU per chat",
  "Heap per chat",
];
console.log(
  table(
    [...header, "Heap in MB: idle → streaming → ended → clients dropped"],
    results.map(({ row }) => row),
  ),
);
for (const { tokens, readMs, unreadMs } of results.flatMap(({ slow }) => slow ?? [])) {
  const times = `${figure(readMs)} ms when its client reads, and ${figure(unreadMs)} ms when it reads nothing`;
  console.log(`\nA run of ${tokens} tokens takes ${times}.`);
}
