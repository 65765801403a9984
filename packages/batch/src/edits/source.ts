// The source that a workflow is made of: its own declaration, and whatever that names, through relative imports.
// The rest of a file, such as the call of `batch` with its inputs and options, may change without making a row stale.
import { readdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import {
  type Binding,
  bindingsIn,
  exportKey,
  findImport,
  type Module,
  readModule,
  readText,
  statOf,
} from "./modules.ts";
import { findPromptFiles } from "./prompt-files.ts";
import { calledName, childrenOf, partsOf, runsABatch, type Syntax, stringOf, textOfCode } from "./syntax.ts";

/** A place in a file, with the names that can be seen from it. */
interface Scope {
  readonly module: Module;
  readonly bindings: ReadonlyMap<string, readonly Binding[]>;
  readonly outer?: Scope;
}

const READS_A_FILE = /^readFile/;
const LISTS_A_FOLDER = /^(readdir|opendir|glob)/;
/** Other variables of the environment hold keys and addresses, which change no result. */
const PROMPT_VARIABLE = /(^|_)(PROMPT|INSTRUCTIONS?|SYSTEM_MESSAGE)(_|$)/;
const IMPORTABLE = /^[^.]+(\.([cm]?[jt]sx?))?$/;
const MAX_REEXPORTS = 10;
const WRITES_A_FILE = /^(write|append|createWrite|rm|unlink)/;

/**
 * The texts of that source and of its prompt files. The workflow is the file's default export, or else what the file
 * gives to `batch`. `isNamed` says that the user named the file, so that all of it counts if it has neither.
 */
export function readSource(file: string, isNamed: boolean): string[] {
  const files = new Map<string, Scope>();
  const reached = new Set<Syntax | Module>();
  const texts: string[] = [];
  const strings = new Set<string>();
  const written = new Set<string>();
  const read = new Set<string>();
  const listed = new Set<string>();
  let listsAFolder = false;

  function open(path: string): Scope {
    const known = files.get(path);
    if (known) return known;
    const module = readModule(path);
    const scope = { module, bindings: bindingsIn((module.program?.body ?? []) as Syntax[]) };
    files.set(path, scope);
    return scope;
  }

  function reachExport(scope: Scope, name: string): void {
    const { module, bindings } = scope;
    // The command takes a file's `deps` with its workflow.
    const names = name === "default" ? [name, "deps"] : [name];
    if (bindings.has(exportKey(name))) for (const each of names) reachName(exportKey(each), scope);
    else if (module.program) reach(module.program, scope);
    else if (!reached.has(module)) {
      reached.add(module);
      texts.push(module.text);
    }
  }

  function reachImport(specifier: string, name: string, { module }: Scope): void {
    const path = findImport(module.path, specifier);
    if (path) reachExport(open(path), name);
  }

  function reachName(name: string, from: Scope): void {
    const { scope, bindings } = lookUp(name, from);
    for (const binding of bindings) {
      if ("code" in binding) reach(binding.code, scope);
      else reachImport(binding.from, binding.name, scope);
    }
  }

  function reach(code: Syntax, scope: Scope): void {
    if (reached.has(code)) return;
    reached.add(code);
    // A bare name adds nothing, so a script that imports a workflow has the same source as the workflow's file.
    if (code.type !== "Identifier") texts.push(textOfCode(code));
    visit(code, scope, follow);
  }

  function follow(part: Syntax, scope: Scope): void {
    const [first] = part.arguments ?? [];
    const called = calledName(part);
    const imported = called === "require" ? first : part.source;
    for (const specifier of imported ? specifiersOf(imported, scope) : []) reachImport(specifier, "*", scope);
    if (part.type === "Identifier") reachName(part.name as string, scope);
    strings.add(stringOf(part) ?? "");
    if (first && WRITES_A_FILE.test(called)) for (const path of stringsIn(first, scope)) written.add(path);
    if (first && READS_A_FILE.test(called)) for (const path of stringsIn(first, scope)) read.add(path);
    if (first && LISTS_A_FOLDER.test(called)) for (const path of stringsIn(first, scope)) listed.add(path);
    listsAFolder ||= LISTS_A_FOLDER.test(called);
  }

  /** Whether the workflow's source holds the declaration of this name, in this file or in one that it imports. */
  function isReached(name: string, scope: Scope, depth = 0): boolean {
    return (scope.bindings.get(name) ?? []).some((binding) => {
      if ("code" in binding) return reached.has(binding.code) || reached.has(statementOf(binding.code, scope));
      const from = files.get(findImport(scope.module.path, binding.from) ?? "");
      return from !== undefined && depth < MAX_REEXPORTS && isReached(exportKey(binding.name), from, depth + 1);
    });
  }

  /** A file may set up what the workflow uses, with `import "./setup.js"` or a call such as `register("sort", …)`. */
  function reachSetup(scope: Scope): void {
    for (const statement of (scope.module.program?.body ?? []) as Syntax[]) {
      const { type, specifiers, source, expression } = statement;
      if (type === "ImportDeclaration" && source && !specifiers?.length) reachImport(String(source.value), "*", scope);
      const call = expression?.argument ?? expression;
      if (call?.callee?.name && !runsABatch(call) && isReached(call.callee.name, scope)) reach(statement, scope);
    }
  }

  const entry = open(file);
  const { program } = entry.module;
  const isExported = isNamed && entry.bindings.has(exportKey("default"));
  if (program && !isExported) {
    visit(program, entry, (part, scope) => {
      if (part.arguments?.[0] && runsABatch(part)) reach(part.arguments[0], scope);
    });
  }
  if (isNamed && reached.size === 0) reachExport(entry, "default");
  if (reached.size > 0) for (const scope of files.values()) reachSetup(scope);

  const named = [...strings].filter((text) => !written.has(text));
  const homes = [...files.keys()].map(dirname);
  const prompts = findPromptFiles({ strings: named, read, listed, listsAFolder }, homes).filter(
    (path) => !files.has(path),
  );
  const variables = Object.entries(process.env).filter(
    ([name]) => PROMPT_VARIABLE.test(name) && texts.some((text) => text.includes(name)),
  );
  return [...texts, ...prompts.map(readText), ...variables.map((entry) => entry.join("="))].sort();
}

function visit(part: Syntax, outer: Scope, onPart: (part: Syntax, scope: Scope) => void): void {
  const isBlock = part.type === "BlockStatement";
  const scope = isBlock ? { module: outer.module, bindings: bindingsIn(part.body as Syntax[]), outer } : outer;
  onPart(part, scope);
  for (const child of childrenOf(part)) visit(child, scope, onPart);
}

/** The statement of a file that holds this declaration. */
function statementOf(declared: Syntax, { module }: Scope): Syntax {
  const statements = (module.program?.body ?? []) as Syntax[];
  const holds = ({ declaration, declarations }: Syntax) =>
    declaration === declared || (declaration?.declarations ?? declarations)?.includes(declared);
  return statements.find(holds) ?? declared;
}

function lookUp(name: string, scope: Scope): { scope: Scope; bindings: readonly Binding[] } {
  const bindings = scope.bindings.get(name);
  return bindings || !scope.outer ? { scope, bindings: bindings ?? [] } : lookUp(name, scope.outer);
}

/** What an import may name. A path that is put together, such as `./steps/${name}.js`, may be any code that starts so. */
function specifiersOf(imported: Syntax, scope: Scope): string[] {
  const whole = stringOf(imported);
  if (whole !== undefined) return [whole];
  const starts = stringsIn(imported, scope).filter((text) => /^\.\.?\//.test(text));
  return starts.flatMap((start) => {
    const folder = start.slice(0, start.lastIndexOf("/") + 1);
    const path = resolve(dirname(scope.module.path), folder);
    const names = statOf(path)?.isDirectory() ? readdirSync(path).filter((name) => IMPORTABLE.test(name)) : [];
    return [start, ...names.map((name) => folder + name).filter((specifier) => specifier.startsWith(start))];
  });
}

/** The strings in an argument, or in the declaration of the variable that it is. */
function stringsIn(argument: Syntax, scope: Scope): string[] {
  const declared = argument.name ? lookUp(argument.name, scope).bindings : [];
  const roots = [argument, ...declared.flatMap((binding) => ("code" in binding ? binding.code : []))];
  return roots.flatMap(partsOf).flatMap((part) => stringOf(part) ?? []);
}
