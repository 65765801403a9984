// The source that a workflow is made of: its own declaration, and whatever that names, through relative imports.
// The rest of a file, such as the call of `batch` with its inputs and options, may change without making a row stale.
import { dirname } from "node:path";
import { type Binding, bindingsIn, exportKey, findImport, type Module, readModule, readText } from "./modules.ts";
import { findPromptFiles } from "./prompt-files.ts";
import { calledName, childrenOf, partsOf, type Syntax, stringOf, textOfCode } from "./syntax.ts";

/** A place in a file, with the names that can be seen from it. */
interface Scope {
  readonly module: Module;
  readonly bindings: ReadonlyMap<string, readonly Binding[]>;
  readonly outer?: Scope;
}

const RUNS_A_BATCH = /^(batch|previewBatch)$/;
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
    const imported = calledName(part) === "require" ? first : part.source;
    if (imported) reachImport(stringOf(imported) ?? "", "*", scope);
    if (part.type === "Identifier") reachName(part.name as string, scope);
    strings.add(stringOf(part) ?? "");
    if (first && WRITES_A_FILE.test(calledName(part))) for (const path of stringsIn(first, scope)) written.add(path);
  }

  const entry = open(file);
  const { program } = entry.module;
  const isExported = isNamed && entry.bindings.has(exportKey("default"));
  if (program && !isExported) {
    visit(program, entry, (part, scope) => {
      if (part.arguments?.[0] && RUNS_A_BATCH.test(calledName(part))) reach(part.arguments[0], scope);
    });
  }
  if (isNamed && reached.size === 0) reachExport(entry, "default");

  const named = [...strings].filter((text) => !written.has(text));
  const prompts = findPromptFiles(named, [...files.keys()].map(dirname)).filter((path) => !files.has(path));
  return [...texts, ...prompts.map(readText)].sort();
}

function visit(part: Syntax, outer: Scope, onPart: (part: Syntax, scope: Scope) => void): void {
  const isBlock = part.type === "BlockStatement";
  const scope = isBlock ? { module: outer.module, bindings: bindingsIn(part.body as Syntax[]), outer } : outer;
  onPart(part, scope);
  for (const child of childrenOf(part)) visit(child, scope, onPart);
}

function lookUp(name: string, scope: Scope): { scope: Scope; bindings: readonly Binding[] } {
  const bindings = scope.bindings.get(name);
  return bindings || !scope.outer ? { scope, bindings: bindings ?? [] } : lookUp(name, scope.outer);
}

/** The strings in an argument, or in the declaration of the variable that it is. */
function stringsIn(argument: Syntax, scope: Scope): string[] {
  const declared = argument.name ? lookUp(argument.name, scope).bindings : [];
  const roots = [argument, ...declared.flatMap((binding) => ("code" in binding ? binding.code : []))];
  return roots.flatMap(partsOf).flatMap((part) => stringOf(part) ?? []);
}
