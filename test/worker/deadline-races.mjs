// Sends signals and answers at about the moment of their deadlines, while a worker wakes the runs that time out.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { runQueue, workflow } from "loopwright";
import { startWorker } from "loopwright/worker";
import { z } from "zod";
import { until } from "../cluster/servers.mjs";
import { seeded } from "./seeded.mjs";

const schema = z.literal("sender");
const timeout = "1h";
const flow = workflow({
  name: "race",
  state: z.object({ by: z.string(), winner: z.string().optional() }),
  start: "wait",
  nodes: {
    async wait({ by }, ctx) {
      const waiting =
        by === "signal" ? ctx.waitFor("go", { schema, timeout }) : ctx.ask("go", { prompt: "Go?", schema, timeout });
      return { winner: (await waiting) ?? "deadline" };
    },
  },
  edges: { wait: "end" },
});

/**
 * `senderStore` and `workerStore` are two connections to one database. Each side has its own clock, as two machines do:
 * a sender whose clock is still before the deadline races a worker whose clock is past it. Gives how often each side won.
 */
export async function raceDeadlines({ senderStore, workerStore, races, seed }) {
  const random = seeded(seed);
  const time = { sender: 0, worker: 0 };
  const clockOf = (side) => ({ now: () => 1e12 + time[side], sleep: (ms, signal) => sleep(ms, undefined, { signal }) });
  const clock = clockOf("sender");
  const queue = runQueue(senderStore, { clock });
  const senders = {
    signal: async (id) => (await queue.signal(id, "go", "sender")).status === "stored",
    resume: (id) => flow.resume(id, { store: senderStore, clock, answer: "sender" }).then(() => true),
    requeue: (id) => queue.requeue(flow, id, { answer: "sender" }).then(() => true),
  };
  const wins = { sender: 0, deadline: 0 };

  async function race(by) {
    time.sender = time.worker;
    const { id, wakeAt } = await flow.run({ by }, { store: senderStore, clock });
    const [senderDelay, workerDelay] = [random() * 6, random() * 6].map(Math.floor);
    time.sender = wakeAt - 1e12 + (random() < 0.15 ? 0 : -1);
    time.worker = wakeAt - 1e12;

    const sending = sleep(senderDelay)
      .then(() => senders[by](id))
      .catch((error) => {
        assert(["invalid_answer", "run_busy", "run_finished"].includes(error.code), error);
        return false;
      });
    const starting = sleep(workerDelay).then(() =>
      startWorker({ workflows: [flow], store: workerStore, clock: clockOf("worker") }),
    );
    const [wasToldItWon, worker] = await Promise.all([sending, starting]);
    await until("the run ends", async () => (await senderStore.list({ id, status: "done" })).length).finally(
      worker.stop,
    );
    const { winner } = (await senderStore.load(id)).state;
    assert.equal(winner, wasToldItWon ? "sender" : "deadline", `By ${by}, the sender was told the wrong winner.`);
    wins[winner]++;
  }

  for (let n = 0; n < races; n++) await race(Object.keys(senders)[n % 3]);
  return wins;
}
