// Where a node stands: which of its checked answers are evidence today, and what they let pass.
import { fingerprint } from "@loopwright/base";
import type { Store, StoredValue } from "@loopwright/engine";
import { answerId, type Checked, plainText, readChecked } from "./checked.ts";
import { type Check, type Cutoff, checksNeeded, findCutoff, findDrift } from "./cutoff.ts";
import { type Notes, readNotes } from "./notes.ts";
import type { Place, Setup } from "./types.ts";

type AllChecked = readonly StoredValue<Checked>[];

const MOST_CHECKS = 5000;

const ids = new WeakMap<Checked, { text: string; output: string }>();

/** The fingerprints of a checked answer's text and output. */
export function idsOf(checked: Checked) {
  const known = ids.get(checked) ?? { text: textId(checked.text), output: answerId(checked.output) };
  ids.set(checked, known);
  return known;
}

export const textId = (text: string) => fingerprint(plainText(text));

/** The models before this one in a cascade that pass answers today, each with the least confidence that does. */
function passingBefore(version: string, setup: Setup, checked: AllChecked, notes: Notes) {
  const earlier = setup.versions.slice(0, Math.max(0, setup.versions.indexOf(version)));
  const all = earlier.map((each) => [each, cutoffFor(each, setup, checked, notes)?.confidence] as const);
  return new Map(all.filter(([, confidence]) => confidence !== undefined));
}

/** The name under which a version's latest confidences are noted. They start afresh once it gets only what others leave. */
export const sampleOf = (version: string, setup: Setup, checked: AllChecked, notes: Notes) =>
  [version, ...passingBefore(version, setup, checked, notes).keys()].join(" after ");

/** The checks that speak for one version. After a drift, only those that were made since it began. */
function evidenceFor(version: string, setup: Setup & { accuracy: number }, checked: AllChecked, notes: Notes) {
  // A later model of a cascade never sees the easy cases that an earlier one passes, so they are no evidence for it.
  const passing = passingBefore(version, setup, checked, notes);
  const trials = checked.flatMap(({ value }) => {
    if (value.trials.some((each) => each.confidence >= (passing.get(each.version) ?? Infinity))) return [];
    const trial = value.trials.find((each) => each.version === version);
    return trial ? { ...trial, text: idsOf(value).text, isRight: trial.answer === idsOf(value).output } : [];
  });
  // Reviews come back in any order.
  trials.sort((a, b) => a.at - b.at);
  const spotChecks = trials.filter(({ isSpotCheck }) => isSpotCheck);
  const driftedAt = spotChecks[findDrift(spotChecks, setup.accuracy) ?? -1];
  const tried = new Set(trials.map(({ text }) => text));
  const examples = (version === setup.versions[0] && notes.examples(setup.examples)) || [];
  const checks: Check[] = driftedAt
    ? trials.slice(trials.indexOf(driftedAt))
    : [...examples.filter(({ text }) => !tried.has(text)), ...trials];
  return { checks: checks.slice(-MOST_CHECKS), spotChecks, hasDrifted: driftedAt !== undefined };
}

const cutoffs = new WeakMap<Notes["all"], { checked: AllChecked; found: Map<string, Cutoff | undefined> }>();

/** It is worked out again only when the checked answers or the notes have changed. */
export function cutoffFor(version: string, setup: Setup, checked: AllChecked, notes: Notes): Cutoff | undefined {
  const { accuracy } = setup;
  if (accuracy === undefined) return undefined;
  const earlier = cutoffs.get(notes.all);
  const { found } = earlier?.checked === checked ? earlier : { found: new Map<string, Cutoff | undefined>() };
  cutoffs.set(notes.all, { checked, found });
  const key = JSON.stringify([version, setup]);
  if (!found.has(key)) {
    const { checks } = evidenceFor(version, { ...setup, accuracy }, checked, notes);
    found.set(key, findCutoff(checks, notes.recent(sampleOf(version, setup, checked, notes)), accuracy));
  }
  return found.get(key);
}

export interface Standing {
  /** How many answers people have checked. */
  checked: number;
  /** How many checks speak for the node as it is now. A classifier's examples count too. */
  evidence: number;
  /** The promise, if the node makes one. Without it, the fields below say nothing. */
  accuracy: number | undefined;
  /** The share of answers that pass, before spot checks are drawn, and how many of those are right. */
  share: number;
  score: number | undefined;
  /** About how many more checks it takes until answers pass. Undefined if they are too often wrong for that. */
  needed: number | undefined;
  /** Whether spot checks have contradicted the promise, so that the evidence from before them is void. */
  hasDrifted: boolean;
  /** How many sure answers people have checked for the node as it is now, and how many of those were right. */
  spotChecks: { checked: number; right: number };
}

/**
 * Where a node stands, as it was set up in its latest run.
 *
 * @example
 * ```ts
 * import { memoryStore } from "loopwright";
 * import { standingOf } from "loopwright/nodes";
 *
 * const { share, score, needed } = await standingOf(memoryStore(), { workflow: "tickets", node: "sort" });
 * ```
 */
export async function standingOf(store: Store, place: Place, given?: Setup): Promise<Standing> {
  const [checked, notes] = await Promise.all([readChecked(store, place), readNotes(store, place)]);
  const setup = given ?? notes.setup ?? { versions: [] };
  const { accuracy } = setup;
  const none = { checked: checked.length, accuracy, share: 0, score: undefined };
  if (accuracy === undefined)
    return { ...none, evidence: 0, needed: undefined, hasDrifted: false, spotChecks: tally([]) };

  const stages = setup.versions.map((version) => {
    const { checks, ...rest } = evidenceFor(version, { ...setup, accuracy }, checked, notes);
    const needed = checksNeeded(checks, notes.recent(version), accuracy) ?? Infinity;
    return { evidence: checks.length, ...rest, needed, cutoff: cutoffFor(version, setup, checked, notes) };
  });
  // Each model of a cascade gets what those before it did not pass.
  let [share, right] = [0, 0];
  for (const { cutoff } of stages) {
    const passed = (1 - share) * (cutoff?.share ?? 0);
    share += passed;
    right += passed * (cutoff?.score ?? 0);
  }
  const needed = Math.min(...stages.map((stage) => stage.needed));
  return {
    ...none,
    ...(share > 0 && { share, score: right / share }),
    evidence: stages[0]?.evidence ?? 0,
    needed: Number.isFinite(needed) ? needed : undefined,
    hasDrifted: stages.some(({ hasDrifted }) => hasDrifted),
    spotChecks: tally(stages.flatMap(({ spotChecks }) => spotChecks)),
  };
}

const tally = (checks: readonly Check[]) => ({
  checked: checks.length,
  right: checks.filter(({ isRight }) => isRight).length,
});
