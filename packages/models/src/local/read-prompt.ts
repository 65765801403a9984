// Has a sequence read a prompt. A start that it holds is kept, and one that another sequence holds is copied from there.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { LlamaContextSequence, Token } from "node-llama-cpp";
import type { Slot } from "./context.ts";
import { sharedStart } from "./sequences.ts";

/** An abort is noticed after at most this many tokens of a prompt, which a processor reads in a moment. */
const CPU_CHUNK = 128;

/** Fewer tokens than this are read about as quickly as they are copied. */
const WORTH_COPYING = 32;

/**
 * Reads all of the prompt but its last token, and gives how many tokens did not have to be read.
 *
 * Every step that picks a token must read just one. With steps of other lengths in one batch, llama.cpp has their results
 * out of order, and sorts them when they are first asked for. node-llama-cpp asks from several threads at once, so one
 * sequence would get another's next token. `inOrder` in context.ts is needed for the same reason.
 */
export async function readPrompt(
  slot: Slot,
  prompt: readonly Token[],
  signal: AbortSignal | undefined,
): Promise<number> {
  const { sequence, evaluationPriority, inRound, oneAtATime } = slot;
  const start = prompt.slice(0, -1);
  const chunk = sequence.model.gpuLayers > 0 ? sequence.context.batchSize : CPU_CHUNK;
  const isLeftOver = (least: number) => prompt.length - sequence.nextTokenIndex > least;
  let read = 0;

  async function readChunk(): Promise<void> {
    const tokens = start.slice(sequence.nextTokenIndex, sequence.nextTokenIndex + chunk);
    await inRound(() => sequence.evaluateWithoutGeneratingNewTokens(tokens, { evaluationPriority }));
    read += tokens.length;
  }

  /** Gives whether there may be more to do. */
  async function copyAndRead(): Promise<boolean> {
    signal?.throwIfAborted();
    await copyLongerStart(slot, start);
    if (!isLeftOver(chunk)) return false;
    await readChunk();
    return true;
  }

  await sequence.adaptStateToTokens(start, false);
  // Sequences read their chunks in turn, so of several with the same start, one reads each chunk and the others copy it.
  let more = isLeftOver(WORTH_COPYING);
  while (more) more = await oneAtATime(copyAndRead);
  while (isLeftOver(1)) await readChunk();
  return Math.max(0, sequence.nextTokenIndex - read);
}

async function copyLongerStart({ sequence, neighbours }: Slot, start: Token[]): Promise<void> {
  // A GPU reads quickly, and a model that needs checkpoints cannot forget the end of a copy without reading it all again.
  if (sequence.model.gpuLayers > 0 || sequence.needsCheckpoints) return;
  const shared = neighbours.map(({ contextTokens }) => sharedStart(contextTokens, start));
  const longest = Math.max(...shared);
  if (longest - sequence.nextTokenIndex < WORTH_COPYING) return;
  await copyState(neighbours[shared.indexOf(longest)] as LlamaContextSequence, sequence);
  await sequence.adaptStateToTokens(start, false);
}

/** The library copies only through a file. Its folder is this user's alone. With no room there, the tokens are read. */
async function copyState(from: LlamaContextSequence, to: LlamaContextSequence): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "loopwright-")).catch(() => undefined);
  if (!folder) return;
  const file = join(folder, "state");
  try {
    await from.saveStateToFile(file);
    await to.clearHistory();
    await to.loadStateFromFile(file, { acceptRisk: true });
  } catch {
    // A load that fails leaves the sequence empty, and a save that fails leaves it as it was.
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
