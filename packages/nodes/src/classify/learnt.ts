// A classifier's checked answers as examples. Each is embedded once, and its vector is kept in the store beside it.
import { collection, type StoredValue } from "@loopwright/engine";
import { fromBase64, toBase64 } from "@loopwright/models";
import { type Checked, nameOf, readChecked } from "../review/checked.ts";
import { readAll } from "../review/copy.ts";
import type { Setting } from "../review/setting.ts";
import { type Norms, normsOf } from "./familiar.ts";
import type { Fit } from "./fit.ts";
import type { LabelSet } from "./labels.ts";
import { type Embedding, type Example, toPoint } from "./points.ts";
import { inTurns, once } from "./shared.ts";

type Stored = StoredValue<Checked>;
type KeptVector = { embedder: string; vector: string };

/** What has been worked out for a fit: each checked answer's example, and the whole list for a state of the store. */
const known = new WeakMap<Fit, { each: WeakMap<Stored, Example>; lists: WeakMap<object, Promise<Example[]>> }>();

/** The fit's examples and then the checked ones. A checked answer replaces a given example with the same text. */
export async function withChecked(fit: Fit, labels: LabelSet, embedding: Embedding, { store, place }: Setting) {
  const checked = await readChecked(store, place);
  if (checked.length === 0) return fit.examples;
  const { each, lists } = known.get(fit) ?? { each: new WeakMap(), lists: new WeakMap() };
  known.set(fit, { each, lists });

  async function add(missing: readonly Stored[]): Promise<void> {
    const name = nameOf("vectors", place);
    const kept = fit.embedder === undefined ? [] : await readAll<KeptVector>(store, name);
    const vectors = new Map(
      kept.flatMap(({ id, value }) => (value.embedder === fit.embedder ? [[id, value.vector]] : [])),
    );
    const fresh = missing.filter(({ id }) => !vectors.has(id));
    const made = await embedding.vectorsOf(fresh.map(({ value }) => value.text));
    for (const [i, { id }] of fresh.entries()) vectors.set(id, toBase64(made[i] as Float32Array));
    if (fit.embedder !== undefined) {
      const rows = fresh.map(({ id, user }) => ({
        id,
        user,
        value: { embedder: fit.embedder, vector: vectors.get(id) },
      }));
      await collection(store, name).putAll(rows);
    }
    await inTurns(missing, (stored) => {
      const { id, user, value } = stored;
      const point = toPoint(value.text, fromBase64(vectors.get(id) as string));
      each.set(stored, { ...point, text: value.text, label: value.output as string, kind: "checked", user });
    });
  }

  return once(lists, checked, async () => {
    // A label may have been taken away since.
    const usable = checked.filter(({ value }) => labels.descriptions.has(value.output as string));
    await add(usable.filter((stored) => !each.has(stored)));
    const learnt = usable.map((stored) => each.get(stored) as Example);
    const texts = new Set(learnt.map(({ plain }) => plain));
    return [...fit.examples.filter(({ plain, kind }) => kind === "name" || !texts.has(plain)), ...learnt];
  });
}

const norms = new WeakMap<Fit, WeakMap<Example, Promise<Norms | undefined>>>();

/** What is usual changes slowly, so it is worked out again only when the number of examples has doubled. */
export async function normsWith(fit: Fit, all: readonly Example[]): Promise<Norms | undefined> {
  const count = 2 ** Math.floor(Math.log2(all.length));
  if (count <= fit.examples.length) return fit.norms;
  const byLast = norms.get(fit) ?? new WeakMap();
  norms.set(fit, byLast);
  return once(byLast, all[count - 1] as Example, () => normsOf(all.slice(0, count), fit.scale));
}
