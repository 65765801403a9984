// Extractions with examples on SmolLM2-360M, beside the same prompts through node-llama-cpp's chat session:
// `npm run bench -- extraction`. If LLAMA_SERVER is the path of a llama-server, that is measured too.
// The figures are by the clock, since each contender uses every core.
import assert from "node:assert/strict";
import { join } from "node:path";
import { compare, inFreshProcess, QUICK } from "../harness.mjs";

const PEERS = { chatSession: "node-llama-cpp's chat session", llamaServer: "llama-server" };

/** How steps are batched changes the last digits of the sums, and so a reply now and then. */
const MOST_FEWER_RIGHT = 0.1;

function measure({ requests, examples, work, peers, timesAsFast }) {
  const count = QUICK ? 2 : requests;
  const run = (name) => inFreshProcess(join(import.meta.dirname, "measure.mjs"), [name, count, QUICK ? 1 : examples]);
  const ours = run("loopwright");
  for (const name of peers) {
    const theirs = run(name);
    assert(
      ours.right >= theirs.right - MOST_FEWER_RIGHT * count,
      `${ours.right} are right, and ${theirs.right} of theirs.`,
    );
    compare({
      work: `${count} extractions, ${work} (${ours.right} right)`,
      beside: `${PEERS[name]} (${theirs.right} right)`,
      ours: ours.clockMicros,
      theirs: theirs.clockMicros,
      timesAsFast: name === "chatSession" ? timesAsFast : undefined,
    });
  }
}

const peers = process.env.LLAMA_SERVER ? Object.keys(PEERS) : ["chatSession"];
measure({ requests: 100, examples: 8, work: "8 examples", peers, timesAsFast: 1.5 });
// Each prompt then has other examples, so most of the time goes to reading them, which no batching makes quicker.
measure({ requests: 32, examples: 70, work: "the nearest 8 of 70 examples", peers: ["chatSession"] });
