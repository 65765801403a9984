// A classifier's labels and examples, checked before any work.
import { fingerprint, invalid, isFields, quote, show, suggest } from "@loopwright/base";
import { type AnySchema, type Contract, contractOf, isSchema, toContract } from "../contract.ts";

/** A list, a zod enum, or an object with a description for each label. */
export type Labels<L extends string> = readonly L[] | AnySchema<L> | Readonly<Record<L, string>>;

export interface LabelledText<L extends string = string> {
  readonly input: string;
  readonly output: L;
}

export interface LabelSet {
  /** Each label with its description, which may be empty. */
  descriptions: ReadonlyMap<string, string>;
  examples: readonly LabelledText[];
  /** Stands for the labels and their descriptions. */
  id: string;
}

export function toLabelSet(where: string, labels: unknown, examples: readonly unknown[] = []): LabelSet {
  const entries = entriesOf(where, labels);
  const isText = (entry: unknown[]) =>
    entry.every((part) => typeof part === "string") && String(entry[0]).trim() !== "";
  const descriptions = new Map(entries as [string, string][]);
  if (descriptions.size < 2 || !entries.every(isText)) {
    const wanted = "two names or more: a list, a zod enum, or an object with a description for each";
    throw invalid(`${where}: "labels" must be ${wanted}. It is ${show(labels)}.`);
  }
  const checked = Array.from(examples, (example, i): LabelledText => {
    const { input, output } = isFields(example) ? example : { input: undefined, output: undefined };
    if (typeof input !== "string" || input.trim() === "" || typeof output !== "string") {
      throw invalid(
        `${where}: examples[${i}] must be { input, output }, a text and its label. It is ${show(example)}.`,
      );
    }
    if (descriptions.has(output)) return { input, output };
    const hint = suggest(output, [...descriptions.keys()]);
    throw invalid(`${where}: examples[${i}] has the output ${quote(output)}, which is none of the labels. ${hint}`);
  });
  return { descriptions, examples: checked, id: fingerprint(Object.fromEntries(descriptions)) };
}

function entriesOf(where: string, labels: unknown): unknown[][] {
  const names = isSchema(labels) ? (contractOf(labels, where, "labels").json.enum ?? []) : labels;
  if (Array.isArray(names)) return names.map((name) => [name, ""]);
  return isFields(names) ? Object.entries(names) : [];
}

/** "card_arrival" and "cardArrival" read as "card arrival". */
export function inWords(label: string, description: string): string {
  const name = label.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/(?<=\S)[_./-]+(?=\S)/g, " ");
  return description ? `${name}: ${description}` : name;
}

/** What a model's or a person's answer must be. */
export function oneOf(labels: readonly string[]): Contract<string> {
  const problems = [{ path: [], message: `Give one of ${labels.map(quote).join(", ")}.` }];
  return toContract({ type: "string", enum: labels }, async (value) =>
    labels.includes(value as string) ? { ok: true, value } : { ok: false, problems },
  ) as Contract<string>;
}
