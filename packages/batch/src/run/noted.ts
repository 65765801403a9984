// A store notes which file each batch read. Its runs hold only the inputs, so the user's own columns come from there.
import { realpath, stat } from "node:fs/promises";
import { fingerprint } from "@loopwright/base";
import { optionsOf, readTable, type Table, type TableOptions } from "@loopwright/documents";
import { collection, type Store } from "@loopwright/engine";
import type { Flow } from "../flow.ts";
import { earlierIdentity, type Identity } from "./identity.ts";
import { openInputs } from "./inputs.ts";

interface Noted extends Pick<Identity, "labels" | "variant"> {
  readonly path: string;
  readonly options: TableOptions;
}

const notesOn = ({ workflow }: Flow, store: Store) => collection<Noted>(store, `batches ${fingerprint(workflow.name)}`);

export async function noteBatch(flow: Flow, store: Store, table: Table, { labels, variant }: Identity): Promise<void> {
  const path = await lastingPath(table.name);
  if (path === undefined) return;
  await notesOn(flow, store).put(fingerprint([path, variant]), { path, options: optionsOf(table), labels, variant });
}

/** Those whose files can still be read, by when they last ran. `isLatest` is false if the file has had another batch since. */
export async function* notedBatches(flow: Flow, store: Store) {
  const all = (await notesOn(flow, store).list()).map(({ value }) => value);
  for (const noted of all) {
    const path = await lastingPath(noted.path);
    const inputs = path && (await openInputs(flow, readTable(path, noted.options)).catch(() => undefined));
    const isLatest = noted === all.findLast((other) => other.path === noted.path);
    if (inputs) yield { inputs, identity: earlierIdentity(flow.workflow, noted), isLatest };
  }
}

/** A stream or a pipe has none, since it cannot be read again. */
async function lastingPath(name: string): Promise<string | undefined> {
  const found = await stat(name).catch(() => undefined);
  return found?.isFile() || found?.isDirectory() ? realpath(name) : undefined;
}
