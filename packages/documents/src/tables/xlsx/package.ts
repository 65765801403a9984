// An xlsx file is a zip of XML parts, which name each other in lists of relationships.
import { posix } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { Parser } from "htmlparser2";
import { checkSize } from "../source.ts";

export type Attributes = Record<string, string | undefined>;

/** Handlers by the name of an element, without its namespace prefix. */
export interface Visitor {
  readonly open?: Record<string, (attributes: Attributes) => void>;
  /** Each gets the text since the last element opened. */
  readonly close?: Record<string, (text: string) => void>;
}

export interface Relationship {
  readonly id: string;
  /** The last word of its type, such as "worksheet". */
  readonly kind: string;
  readonly path: string;
}

export interface Package {
  /** Throws if there is no such part. */
  walk(path: string, visitor: Visitor): void;
  /** The parts that one refers to. With "", those of the file itself. */
  relationshipsOf(path: string): Relationship[];
}

export const isTrue = (attribute: string | undefined) => attribute === "1" || attribute === "true";

export function openPackage(name: string, zipped: Uint8Array): Package {
  let size = 0;
  const files = unzipSync(zipped, {
    filter(file) {
      if (!/\.(xml|rels)$/i.test(file.name)) return false;
      size += file.originalSize;
      checkSize(`${name} once unzipped`, size);
      return true;
    },
  });
  const keyOf = (path: string) => posix.join("/", path.replaceAll("\\", "/")).toLowerCase();
  const parts = new Map(Object.entries(files).map(([path, bytes]) => [keyOf(path), bytes]));

  function walk(path: string, visitor: Visitor): void {
    const bytes = parts.get(keyOf(path));
    if (!bytes) throw new Error(`it has no ${path}`);
    const [open, close] = [new Map(Object.entries(visitor.open ?? {})), new Map(Object.entries(visitor.close ?? {}))];
    const local = (tag: string) => tag.slice(tag.indexOf(":") + 1);
    let text = "";
    const parser = new Parser(
      {
        onopentag(tag, attributes) {
          text = "";
          open.get(local(tag))?.(attributes);
        },
        ontext(piece) {
          text += piece;
        },
        onclosetag(tag, isImplied) {
          if (isImplied && isAtEnd) throw new Error(`${path} is cut short`);
          close.get(local(tag))?.(text);
        },
      },
      { xmlMode: true },
    );
    let isAtEnd = false;
    parser.write(strFromU8(bytes));
    isAtEnd = true;
    parser.end();
  }

  function relationshipsOf(path: string): Relationship[] {
    const { dir, base } = posix.parse(path);
    const list = posix.join(dir, "_rels", `${base}.rels`);
    const found: Relationship[] = [];
    const Relationship = ({ Id = "", Type = "", Target = "" }: Attributes) =>
      void found.push({ id: Id, kind: posix.basename(Type), path: posix.resolve("/", dir, Target) });
    if (parts.has(keyOf(list))) walk(list, { open: { Relationship } });
    return found;
  }

  return { walk, relationshipsOf };
}
