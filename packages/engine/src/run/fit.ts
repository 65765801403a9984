// Whether today's code can take up a stored run.
import { type AnyNode, type Definition, END, makeups } from "../definition.ts";
import { Fault, messageOf } from "../errors.ts";
import { applyChanges, type Change } from "../state/changes.ts";
import { revise } from "../state/diff.ts";
import { isPlain, type JsonObject } from "../state/json.ts";
import { parseState } from "../state/validate.ts";
import type { Entry } from "../store/log.ts";
import { escapeName, type Memo, openQuestions, type Position, setVersion } from "../store/memo.ts";
import { quote, showValue } from "../wording.ts";

function misfit({ name }: Definition, problem: string, details: { node?: string; cause?: unknown } = {}): Fault {
  return new Fault("incompatible_run", `Workflow ${quote(name)} cannot continue this run: ${problem}`, details);
}

/** The changes that bring a stored position up to date, if it needs any. Throws `incompatible_run` if none can. */
export function fitPosition(
  definition: Definition,
  position: Omit<Position, "trace" | "usage">,
): readonly Change[] | undefined {
  const { workflow, version, next } = position;
  if (workflow !== definition.name) throw misfit(definition, `it belongs to workflow ${quote(workflow)}.`);
  if (next !== END && !definition.stops.has(next)) {
    const mend = "Keep a node of that name until such runs have ended.";
    throw misfit(definition, `it stopped at node ${quote(next)}, which no longer exists. ${mend}`, { node: next });
  }

  const migrated = version === definition.version ? position.state : migrate(definition, position.state, version);
  let state: JsonObject;
  try {
    state = parseState(definition.state, migrated, "defaults");
  } catch (error) {
    const mend = version === definition.version ? `Raise "version" and add "migrate".` : `Mend "migrate".`;
    throw misfit(definition, `its state does not fit the schema: ${messageOf(error)} ${mend}`);
  }
  const { changes } = revise(position.state, state, true);
  return changes.length > 0 || version !== definition.version ? changes : undefined;
}

/** Applies what `fitPosition` gave to the position in `memo`, and gives the log's entry for it. */
export function migratePosition({ version }: Definition, memo: Memo, key: string, changes: readonly Change[]): Entry {
  const position = memo.position as Position;
  position.state = applyChanges(position.state, changes);
  setVersion(memo, version);
  return { type: "$migrate", key, version, changes };
}

function migrate(definition: Definition, state: JsonObject, from: string | number): unknown {
  const gap = `it is of version ${showValue(from)}, the code is of version ${showValue(definition.version)}, and`;
  if (!definition.migrate)
    throw misfit(definition, `${gap} there is no "migrate". Add one: (state, from) => newState.`);
  let migrated: unknown;
  try {
    migrated = definition.migrate(state, from);
  } catch (cause) {
    throw misfit(definition, `${gap} "migrate" threw: ${messageOf(cause)}`, { cause });
  }
  if (isPlain(migrated)) return migrated;
  throw misfit(definition, `${gap} "migrate" returned ${showValue(migrated)} in place of a state.`);
}

/** `fitPosition`, and the same for the branches and nested workflows that can be seen without running anything. */
export function fitRun(definition: Definition, memo: Memo): readonly Change[] | undefined {
  const position = memo.position as Position;
  const changes = fitPosition(definition, position);
  const stop = definition.stops.get(position.next);
  const visit = memo.children?.get(String(position.trace.length));
  if (stop && visit) fitParts(definition, stop.node, visit);
  return changes;
}

function fitParts(definition: Definition, node: AnyNode, memo: Memo): void {
  const makeup = makeups.get(node);
  for (const [segment, part] of memo.children ?? []) {
    if (makeup?.kind === "workflow" && part.position) fitRun(makeup.definition, part);
    if (makeup?.kind !== "parallel" || !segment.startsWith("g:parallel")) continue;

    const branches = new Map(Object.entries(makeup.branches).map(([name, run]) => [`b:${escapeName(name)}`, run]));
    for (const [key, stored] of part.children ?? []) {
      const branch = branches.get(key);
      if (branch) fitParts(definition, branch, stored);
      else if (openQuestions(stored).length > 0) {
        const name = quote(decodeURIComponent(key.slice(2)));
        throw misfit(
          definition,
          `it waits for an answer in branch ${name}, which no longer exists. Restore the branch.`,
        );
      }
    }
  }
}
