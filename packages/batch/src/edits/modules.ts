// The user's source files, and what each name in them stands for.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type * as Jiti from "jiti";
import { changesIn } from "./changes.ts";
import { parseCode, partsOf, type Syntax } from "./syntax.ts";

export interface Module {
  readonly path: string;
  readonly text: string;
  /** Absent for a file that is not code, such as imported JSON. */
  readonly program: Syntax | undefined;
}

/** A name stands for some code in its own file, or for an export of another. */
export type Binding = { readonly code: Syntax } | { readonly from: string; readonly name: string };

export const readText = (path: string) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");

export function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function readModule(path: string): Module {
  const text = readText(path);
  return { path, text, program: /\.[cm]?[jt]sx?$/.test(path) ? parseCode(text, path.endsWith("x")) : undefined };
}

/** The file that an import names by a relative path, as "#name", or by tsconfig.json's `paths`. Packages are not followed. */
export function findImport(importer: string, specifier: string): string | undefined {
  if (specifier.startsWith("#")) return findOwnImport(importer, specifier);
  if (!/^\.\.?\//.test(specifier)) return findAliased(importer, specifier);
  const path = resolve(dirname(importer), specifier);
  const endings = [".ts", ".js", "/index.ts", "/index.js"];
  const guesses = [path, path.replace(/js$/, "ts"), ...endings.map((ending) => path + ending)];
  const found = guesses.find((guess) => statOf(guess)?.isFile());
  return found && realpathSync(found);
}

function findAliased(importer: string, specifier: string): string | undefined {
  const [name = ""] = /^(@[^/]*\/)?[^/]*/.exec(specifier) ?? [];
  const folders = createRequire(importer).resolve.paths(specifier);
  // With no folders it is one of Node's own. jiti is slow to load, so installed packages are ruled out first.
  if (!folders || name === "" || name === "loopwright" || folders.some((folder) => statOf(join(folder, name))))
    return undefined;
  const { createJiti } = createRequire(import.meta.url)("jiti") as typeof Jiti;
  try {
    return fileURLToPath(createJiti(importer, { tsconfigPaths: true }).esmResolve(specifier));
  } catch {
    return undefined;
  }
}

function findOwnImport(importer: string, specifier: string): string | undefined {
  try {
    return createRequire(importer).resolve(specifier);
  } catch {
    return undefined;
  }
}

/** The key under which `bindingsIn` lists an export. No variable can have it as its name. */
export const exportKey = (name: string) => `export ${name}`;

/** What the statements of a file or a block declare, by name. Statements that change a variable count as part of it. */
export function bindingsIn(statements: readonly Syntax[]): Map<string, Binding[]> {
  const bindings = new Map<string, Binding[]>();
  const add = (name = "", binding: Binding) => bindings.set(name, [...(bindings.get(name) ?? []), binding]);

  for (const statement of statements) {
    const { type, declaration = statement, specifiers = [], source } = statement;
    if (type === "ExportDefaultDeclaration") add(exportKey("default"), { code: declaration });
    for (const code of declaration?.declarations ?? [declaration]) {
      for (const { name } of code?.id ? partsOf(code.id) : []) {
        add(name, { code });
        if (name && type === "ExportNamedDeclaration") add(exportKey(name), { code });
      }
    }
    for (const { type, local, imported, exported } of specifiers) {
      const own = exported ? exportKey(exported.name ?? "") : local?.name;
      const name = type === "ImportDefaultSpecifier" ? "default" : ((exported ? local : imported)?.name ?? "*");
      if (source) add(own, { from: String(source.value), name });
      else if (local) add(own, { code: local });
    }
  }
  for (const { name, code } of statements.flatMap(changesIn)) if (bindings.has(name)) add(name, { code });
  return bindings;
}
