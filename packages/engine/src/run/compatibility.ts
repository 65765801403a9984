// Whether today's code can resume a stored run, and the migration that it may need first.

import { type JsonObject, messageOf, quote, showValue } from "@loopwright/base";
import { branchNameOf, branchSegment, isParallelSegment, visitSegment } from "../context/keys.ts";
import { EngineError } from "../errors/errors.ts";
import { type AnyNode, type Definition, END, structures } from "../graph/definition.ts";
import { applyChanges, type Change } from "../state/changes.ts";
import { diffState } from "../state/diff.ts";
import { isPlain } from "../state/json.ts";
import { parseState } from "../state/validate.ts";
import { type KeptWork, openQuestions, type Position, setVersion } from "../store/kept.ts";
import type { LogEntry } from "../store/log.ts";

function incompatible(
  { name }: Definition,
  problem: string,
  details: { node?: string; cause?: unknown } = {},
): EngineError {
  return new EngineError("incompatible_run", `Workflow ${quote(name)} cannot continue this run: ${problem}`, details);
}

/** The changes that bring a stored position up to date, if it needs any. Throws `incompatible_run` if none can. */
export function checkPosition(
  definition: Definition,
  position: Omit<Position, "trace" | "usage" | "order">,
): readonly Change[] | undefined {
  const { workflow, version, next } = position;
  if (workflow !== definition.name) throw incompatible(definition, `it belongs to workflow ${quote(workflow)}.`);
  if (next !== END && !definition.nodes.has(next)) {
    const fix = "Keep a node of that name until such runs have ended.";
    throw incompatible(definition, `it stopped at node ${quote(next)}, which no longer exists. ${fix}`, { node: next });
  }

  const migrated = version === definition.version ? position.state : migrate(definition, position.state, version);
  let state: JsonObject;
  try {
    state = parseState(definition.state, migrated, "defaults");
  } catch (error) {
    const fix = version === definition.version ? `Raise "version" and add "migrate".` : `Fix "migrate".`;
    throw incompatible(definition, `its state does not fit the schema: ${messageOf(error)} ${fix}`);
  }
  const { changes } = diffState(position.state, state, true);
  return changes.length > 0 || version !== definition.version ? changes : undefined;
}

/** Applies what `checkPosition` gave to the position in `kept`, and gives the log's entry for it. */
export function migratePosition(
  { version }: Definition,
  kept: KeptWork,
  key: string,
  changes: readonly Change[],
): LogEntry {
  const position = kept.position as Position;
  position.state = applyChanges(position.state, changes);
  setVersion(kept, version);
  return { type: "$migrate", key, version, changes };
}

function migrate(definition: Definition, state: JsonObject, from: string | number): unknown {
  const gap = `it is of version ${showValue(from)}, the code is of version ${showValue(definition.version)}, and`;
  if (!definition.migrate)
    throw incompatible(definition, `${gap} there is no "migrate". Add one: (state, from) => newState.`);
  let migrated: unknown;
  try {
    migrated = definition.migrate(state, from);
  } catch (cause) {
    throw incompatible(definition, `${gap} "migrate" threw: ${messageOf(cause)}`, { cause });
  }
  if (isPlain(migrated)) return migrated;
  throw incompatible(definition, `${gap} "migrate" returned ${showValue(migrated)} in place of a state.`);
}

/** `checkPosition`, and the same for the branches and nested workflows that can be seen without running anything. */
export function checkRun(definition: Definition, kept: KeptWork): readonly Change[] | undefined {
  const position = kept.position as Position;
  const changes = checkPosition(definition, position);
  const node = definition.nodes.get(position.next);
  const visit = kept.children?.get(visitSegment(position.trace.length));
  if (node && visit) checkParts(definition, node.work, visit);
  return changes;
}

function checkParts(definition: Definition, node: AnyNode, kept: KeptWork): void {
  const structure = structures.get(node);
  for (const [segment, part] of kept.children ?? []) {
    if (structure?.kind === "workflow" && part.position) checkRun(structure.definition, part);
    if (structure?.kind !== "parallel" || !isParallelSegment(segment)) continue;

    const branches = new Map(Object.entries(structure.branches).map(([name, run]) => [branchSegment(name), run]));
    for (const [key, stored] of part.children ?? []) {
      const branch = branches.get(key);
      if (branch) checkParts(definition, branch, stored);
      else if (openQuestions(stored).length > 0) {
        const name = quote(branchNameOf(key));
        throw incompatible(
          definition,
          `it waits for an answer in branch ${name}, which no longer exists. Restore the branch.`,
        );
      }
    }
  }
}
