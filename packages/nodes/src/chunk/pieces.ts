// `chunk`: reads a long source in pieces, side by side, and joins their answers.

import { clip, type Path, valueAt } from "@loopwright/base";
import type { Context } from "@loopwright/engine";
import { ModelError } from "@loopwright/models";
import pLimit from "p-limit";
import { z } from "zod";
import { type Answer, type Spent, throwWithSpent, totalSpent, withoutIndexes, withSpent } from "../answer.ts";
import { checkJoined } from "../check.ts";
import { supportOfPieces } from "../confidence.ts";
import { type Contract, contractOf } from "../contract.ts";
import { renderProblems } from "../feedback.ts";
import { heal } from "../heal.ts";
import { withSystem } from "../messages.ts";
import { showPlace } from "../place.ts";
import { Quote, withoutQuotes } from "../source/quote.ts";
import type { Range } from "../source/ranges.ts";
import type { Source } from "../source/source.ts";
import type { Task } from "../task.ts";
import { vote } from "../votes.ts";
import type { Found } from "./found.ts";
import { join, withEmptyValues } from "./join.ts";
import { pieceContract } from "./piece-contract.ts";

const PIECES_AT_ONCE = 8;
/** When pieces disagree: how many of their values the model is shown, and how many characters on each side of each. */
const MOST_CANDIDATES = 12;
const CONTEXT = 100;

export type SourceTask<T> = Task<T> & { contract: Contract<T>; source: Source };

/** The pieces were read, and what they gave together is not a valid answer. */
export class InvalidJoin extends Error {
  declare readonly cause: ModelError;
}

export async function readInPieces<T>(
  task: SourceTask<T>,
  pieces: readonly Range[],
  ctx: Context<unknown> | undefined,
): Promise<Answer<T> & Spent> {
  const answers = await readEach(task, pieces, ctx);
  const spent: Spent[] = [...answers];
  const unsure: Path[] = [];
  async function choose(path: Path, candidates: readonly Found[]): Promise<Found> {
    const choice = await askToChoose(task, path, candidates.slice(0, MOST_CANDIDATES), ctx).catch((error) => {
      throw withSpent(error, spent);
    });
    spent.push(choice);
    return candidates[choice.output.choice - 1] as Found;
  }
  const found = answers.map(({ quoted, disputed }, i) => ({
    value: quoted,
    piece: pieces[i] as Range,
    unsure: disputed,
  }));
  const joined = await join(found, [], { shape: task.contract.shape, unsure, choose });

  const checked = await checkJoined(task, withEmptyValues(joined, task.contract.shape));
  if (!checked.ok) {
    const message = `What the ${pieces.length} pieces of the source gave together has these problems:`;
    const cause = new ModelError(
      "invalid_output",
      `${message}\n${renderProblems(checked.problems)}`,
      totalSpent(spent),
    );
    throw new InvalidJoin(message, { cause });
  }
  // A small model makes a value up for each piece that lacks it. That casts no doubt on the one that was found.
  const leftOut = answers
    .flatMap((answer) => answer.leftOut.map(withoutIndexes))
    .map(({ doubt, ...rejected }) =>
      doubt && valueAt(checked.value.quoted, doubt.path) instanceof Quote ? rejected : { ...rejected, doubt },
    );
  return {
    ...checked.value,
    leftOut: [...leftOut, ...checked.value.leftOut],
    disputed: unsure,
    support: supportOfPieces(answers),
    ...totalSpent(spent),
  };
}

/** After a failure no piece is started, and those under way finish, so that a resume has them. */
async function readEach<T>(task: SourceTask<T>, pieces: readonly Range[], ctx: Context<unknown> | undefined) {
  const contract = pieceContract(task.contract);
  const errors: unknown[] = [];
  const results = await pLimit(PIECES_AT_ONCE).map(pieces, (piece) => {
    if (errors.length > 0) return undefined;
    const source = { ...task.source, ...piece };
    return vote({ ...task, contract, source, check: undefined, purpose: "piece" }, ctx).catch((error) => {
      errors.push(error);
      return undefined;
    });
  });
  const answers = results.filter((answer) => answer !== undefined);
  if (errors.length > 0) throwWithSpent(errors, answers);
  return answers;
}

function askToChoose<T>(
  task: SourceTask<T>,
  path: Path,
  candidates: readonly Found[],
  ctx: Context<unknown> | undefined,
) {
  const { text } = task.source;
  const lines = candidates.map(({ value, piece }, i) => {
    const { start, end } = (value instanceof Quote && value.range) || {
      start: piece.start,
      end: piece.start + CONTEXT,
    };
    const around = text
      .slice(Math.max(0, start - CONTEXT), Math.min(end, start + 1000) + CONTEXT)
      .replace(/\p{Cs}/gu, "");
    return `${i + 1}. ${clip(JSON.stringify(withoutQuotes(value)), 1000)}, from: ${JSON.stringify(around)}`;
  });
  const question = `Parts of the text give different values for ${showPlace(path)}. Choose the right one, by its number.`;
  const instructions = task.conversation.flatMap(({ content }) => (typeof content === "string" ? content : []));
  const conversation = withSystem(
    [{ role: "user", content: [question, ...lines].join("\n") }],
    instructions.join("\n\n"),
  );
  const contract = contractOf(z.object({ choice: z.literal(candidates.map((_, i) => i + 1)) }), "chunk");
  const identity = { field: path, candidates: candidates.map(({ value }) => withoutQuotes(value)) };
  const plain = { source: undefined, examples: undefined, check: undefined, cutsToFit: false, votes: 1 };
  return heal({ ...task, ...plain, conversation, contract, identity, purpose: "choice" }, ctx);
}
