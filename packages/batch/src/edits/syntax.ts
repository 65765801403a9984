// Syntax trees of the user's JavaScript and TypeScript.
import { parse } from "@babel/parser";

/** The fields of Babel's nodes that are read here. */
export interface Syntax {
  readonly type: string;
  readonly name?: string;
  readonly value?: unknown;
  readonly computed?: boolean;
  readonly id?: Syntax;
  readonly key?: Syntax;
  readonly left?: Syntax;
  readonly object?: Syntax;
  readonly property?: Syntax;
  readonly callee?: Syntax;
  readonly argument?: Syntax;
  readonly expression?: Syntax;
  readonly declaration?: Syntax;
  readonly source?: Syntax;
  readonly local?: Syntax;
  readonly imported?: Syntax;
  readonly exported?: Syntax;
  readonly arguments?: readonly Syntax[];
  readonly declarations?: readonly Syntax[];
  readonly specifiers?: readonly Syntax[];
  readonly body?: readonly Syntax[] | Syntax;
}

const LAYOUT = new Set(["start", "end", "loc", "extra", "raw"]);

/** Undefined for text that is not code. */
export function parseCode(text: string, hasJsx = false): Syntax | undefined {
  try {
    const { program } = parse(text, {
      sourceType: "module",
      plugins: ["typescript", "decorators", ...(hasJsx ? (["jsx"] as const) : [])],
      errorRecovery: true,
      attachComment: false,
      createImportExpressions: true,
    });
    return program as unknown as Syntax;
  } catch {
    return undefined;
  }
}

/** Examples are added to all the time, and that makes no finished row stale. */
const isExamples = ({ type, key, id }: Syntax) =>
  (type === "ObjectProperty" || type === "VariableDeclarator") && (key ?? id)?.name === "examples";

/** A text that stands for the code, whatever its comments, its layout and its examples. */
export function textOfCode(root: Syntax): string {
  return JSON.stringify(root, (key, part) => {
    if (Array.isArray(part)) return part.filter((item) => !item || !isExamples(item));
    return LAYOUT.has(key) ? undefined : part;
  });
}

/** The parts directly inside, but for examples, and for the `b` of `a.b` and `{ b: … }`, which is no variable. */
export function childrenOf(parent: Syntax): Syntax[] {
  return Object.entries(parent)
    .filter(([field]) => parent.computed || (field !== "key" && field !== "property"))
    .flatMap(([, part]) => part)
    .filter((part) => typeof part?.type === "string" && !isExamples(part));
}

/** Every part, at any depth. */
export const partsOf = (root: Syntax): Syntax[] => [root, ...childrenOf(root).flatMap(partsOf)];

/** The text of a string, or of a piece of a template. */
export function stringOf({ type, value }: Syntax): string | undefined {
  if (type === "TemplateElement") return Object(value).cooked ?? undefined;
  return type === "StringLiteral" ? String(value) : undefined;
}

/** For a call of `f(…)` or `a.f(…)`, that is "f". */
export const calledName = ({ callee }: Syntax) => (callee?.property ?? callee)?.name ?? "";

export const runsABatch = (part: Syntax) => /^(batch|previewBatch)$/.test(calledName(part));
