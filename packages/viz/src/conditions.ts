// Turns the tests on the way to a `return` into an arrow's label.
import type { AnyNode, Expression } from "acorn";
import { ancestor } from "acorn-walk";

export type Condition = { readonly holds: boolean } & (
  | { readonly test: Expression }
  | { readonly subject: Expression | undefined; readonly cases: readonly Expression[] }
  | { readonly words: string }
);

/**
 * Arrows read like the arms of an if/else chain: the tests that failed before the first one that held are left out,
 * and an arm where none held is "otherwise".
 */
export function describe(conditions: readonly Condition[], source: string, stateName: string | undefined): string {
  const first = conditions.findIndex((condition) => condition.holds);
  if (first < 0) return conditions.length ? "otherwise" : "";
  const shown = conditions.slice(first);
  const print = (node: Expression) => toLabel(node, source, stateName);
  const parts = shown.map((condition) => {
    if ("words" in condition) return condition.words;
    if ("cases" in condition) {
      const cases = condition.cases.map(print).join(" or ");
      return condition.subject ? `${print(condition.subject)} is ${cases}` : cases;
    }
    const { test, holds } = condition;
    if (!holds && test.type === "UnaryExpression" && test.operator === "!") return grouped(test.argument, print);
    if (!holds) return `not ${grouped(test, print)}`;
    return shown.length > 1 && test.type === "LogicalExpression" ? `(${print(test)})` : print(test);
  });
  return parts.join(" and ");
}

function grouped(node: Expression, print: (node: Expression) => string): string {
  return /^(Logical|Binary|Conditional)Expression$/.test(node.type) ? `(${print(node)})` : print(node);
}

/** The objects through which vitest, Vite, jiti and tsc reach an import. */
const importWrapper = /^(__vi_import_\d+__|__vite_ssr_import_\d+__|_[a-z]\w*|\w+_[jt]s_\d+)$/;

/** Prints an expression for a label: with "and" and "or" in words, and without `s.`, `?.` or a bundler's import wrappers. */
function toLabel(node: Expression, source: string, stateName: string | undefined): string {
  const cuts: [start: number, end: number, instead?: string][] = [];
  const hidesState = (outer: AnyNode) =>
    "params" in outer && outer.params.some((param) => param.type === "Identifier" && param.name === stateName);
  ancestor(node, {
    MemberExpression({ object, property, computed, optional, start }, _, outers) {
      if (computed) return;
      const name = object.type === "Identifier" ? object.name : "";
      if ((name === stateName && !outers.some(hidesState)) || importWrapper.test(name))
        cuts.push([start, property.start]);
      else if (optional) {
        const mark = source.lastIndexOf("?.", property.start);
        cuts.push([mark, mark + 1]);
      }
    },
    LogicalExpression({ operator, right }) {
      if (operator === "??") return;
      const at = source.lastIndexOf(operator, right.start - 1);
      cuts.push([at, at + 2, operator === "&&" ? " and " : " or "]);
    },
    CallExpression({ callee, start }) {
      const [zero, called] = callee.type === "SequenceExpression" ? callee.expressions : [];
      if (zero?.type === "Literal" && called) cuts.push([start, called.start], [called.end, callee.end + 1]);
    },
  });
  let text = "";
  let at = node.start;
  for (const [start, end, instead = ""] of cuts.sort((a, b) => a[0] - b[0])) {
    text += source.slice(at, start) + instead;
    at = end;
  }
  return (text + source.slice(at, node.end)).replace(/\s+/g, " ");
}
