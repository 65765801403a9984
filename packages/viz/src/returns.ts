// Reads a router's source to find what it can return, and when. This serves drawing only: no run depends on it.
import { type AnyNode, type Expression, type Function as FunctionNode, parseExpressionAt, type Statement } from "acorn";
import { type Condition, describe } from "./conditions.ts";

export interface Return {
  /** Absent when the value is computed, so it cannot be read from the source. */
  readonly target: string | undefined;
  /** The condition in words, or "" when there is none. */
  readonly when: string;
}

interface Exit {
  target: string | undefined;
  conditions: readonly Condition[];
}

/** How a statement can end: by a `return`, by a `break` or `continue`, or by going on to the next statement. */
interface Outflow {
  exits: Exit[];
  jumps: boolean;
  /** The conditions under which the next statement runs. Absent if it never does. */
  fallsThrough: readonly Condition[] | undefined;
}

/** A longer function is not read, and its route is drawn as unknown. */
const LONGEST_SOURCE = 100_000;

export function returnsOf(source: string): Return[] {
  const parsed = source.length > LONGEST_SOURCE ? undefined : parseFunction(source);
  if (!parsed) return [{ target: undefined, when: "" }];
  const { router, text } = parsed;
  const exits = router.body.type === "BlockStatement" ? flowOf(router.body, []).exits : valuesOf(router.body, []);
  const [state] = router.params;
  const stateName = state?.type === "Identifier" ? state.name : undefined;
  return exits.map(({ target, conditions }) => ({ target, when: describe(conditions, text, stateName) }));
}

/** A method's source is not an expression, and a bound or native function has no source at all. */
function parseFunction(source: string): { router: FunctionNode; text: string } | undefined {
  for (const text of [`(${source})`, `(class {${source}})`]) {
    let node: AnyNode;
    try {
      node = parseExpressionAt(text, 0, {
        ecmaVersion: "latest",
        allowImportExportEverywhere: true,
        allowSuperOutsideMethod: true,
        checkPrivateFields: false,
      });
    } catch {
      continue;
    }
    if (node.type === "ClassExpression" && node.body.body[0]?.type === "MethodDefinition")
      node = node.body.body[0].value;
    if (node.type === "ArrowFunctionExpression" || node.type === "FunctionExpression") return { router: node, text };
  }
  return undefined;
}

/** Whether a test is always true or always false. Minifiers write these as `!0` and `!1`. */
function constant(test: AnyNode): boolean | undefined {
  if (test.type === "Literal") return Boolean(test.value);
  if (test.type !== "UnaryExpression" || test.operator !== "!") return undefined;
  const inner = constant(test.argument);
  return inner === undefined ? undefined : !inner;
}

/** The conditions on one side of a test, or nothing when that side cannot be reached. */
function side(test: Expression, holds: boolean, conditions: readonly Condition[]): readonly Condition[] | undefined {
  const fixed = constant(test);
  if (fixed === undefined) return [...conditions, { test, holds }];
  return fixed === holds ? conditions : undefined;
}

function valuesOf(node: Expression, conditions: readonly Condition[] | undefined): Exit[] {
  if (!conditions) return [];
  switch (node.type) {
    case "Literal":
      return typeof node.value === "string" ? [{ target: node.value, conditions }] : [];
    case "TemplateLiteral":
      return [
        { target: node.expressions.length ? undefined : (node.quasis[0]?.value.cooked ?? undefined), conditions },
      ];
    case "ConditionalExpression":
      return [
        ...valuesOf(node.consequent, side(node.test, true, conditions)),
        ...valuesOf(node.alternate, side(node.test, false, conditions)),
      ];
    case "LogicalExpression": {
      // The left of `&&` is the result only when it is falsy, and then it is no route.
      if (node.operator === "&&") return valuesOf(node.right, side(node.left, true, conditions));
      return [...valuesOf(node.left, conditions), ...valuesOf(node.right, side(node.left, false, conditions))];
    }
    case "SequenceExpression":
      return node.expressions.slice(-1).flatMap((last) => valuesOf(last, conditions));
    case "AwaitExpression":
      return valuesOf(node.argument, conditions);
    default:
      return [{ target: undefined, conditions }];
  }
}

function flowOf(node: Statement | null | undefined, conditions: readonly Condition[] | undefined): Outflow {
  const plain: Outflow = { exits: [], jumps: false, fallsThrough: conditions };
  if (!node || !conditions) return plain;
  switch (node.type) {
    case "ReturnStatement":
      return { ...plain, exits: node.argument ? valuesOf(node.argument, conditions) : [], fallsThrough: undefined };
    case "ThrowStatement":
      return { ...plain, fallsThrough: undefined };
    case "BreakStatement":
    case "ContinueStatement":
      return { ...plain, jumps: true, fallsThrough: undefined };
    case "BlockStatement":
      return sequence(node.body, conditions);
    case "IfStatement": {
      const yes = flowOf(node.consequent, side(node.test, true, conditions));
      const no = flowOf(node.alternate, side(node.test, false, conditions));
      return either([yes, no], conditions);
    }
    case "SwitchStatement":
      return switchFlow(node, conditions);
    case "TryStatement": {
      const cleanup = flowOf(node.finalizer, conditions);
      if (!cleanup.fallsThrough) return cleanup;
      const ways = [flowOf(node.block, conditions)];
      if (node.handler) ways.push(flowOf(node.handler.body, [...conditions, { words: "if it throws", holds: true }]));
      const tried = either(ways, conditions);
      return { ...tried, exits: [...tried.exits, ...cleanup.exits], jumps: tried.jumps || cleanup.jumps };
    }
    case "LabeledStatement": {
      const body = flowOf(node.body, conditions);
      return { ...body, fallsThrough: body.jumps ? conditions : body.fallsThrough };
    }
    case "WhileStatement":
    case "DoWhileStatement":
    case "ForStatement":
    case "ForInStatement":
    case "ForOfStatement": {
      const fixed = "test" in node ? !node.test || constant(node.test) : undefined;
      const once = node.type === "DoWhileStatement";
      const body = flowOf(node.body, fixed === false && !once ? undefined : conditions);
      const ends = body.jumps || (fixed !== true && !(once && !body.fallsThrough));
      return { ...body, fallsThrough: ends ? afterExits(body.exits, conditions) : undefined };
    }
    default:
      return plain;
  }
}

function sequence(statements: readonly Statement[], conditions: readonly Condition[] | undefined): Outflow {
  const flow: Outflow = { exits: [], jumps: false, fallsThrough: conditions };
  for (const statement of statements) {
    const next = flowOf(statement, flow.fallsThrough);
    flow.exits.push(...next.exits);
    flow.jumps ||= next.jumps;
    flow.fallsThrough = next.fallsThrough;
  }
  return flow;
}

function either(ways: readonly Outflow[], conditions: readonly Condition[]): Outflow {
  const exits = ways.flatMap((way) => way.exits);
  const open = ways.filter((way) => way.fallsThrough);
  const fallsThrough = open.length > 1 ? afterExits(exits, conditions) : open[0]?.fallsThrough;
  return { exits, jumps: ways.some((way) => way.jumps), fallsThrough };
}

/** Code that follows possible returns runs only when none of them was taken. */
function afterExits(exits: readonly Exit[], conditions: readonly Condition[]): readonly Condition[] {
  return exits.length ? [...conditions, { words: "otherwise", holds: false }] : conditions;
}

function switchFlow(node: Statement & { type: "SwitchStatement" }, conditions: readonly Condition[]): Outflow {
  const exits: Exit[] = [];
  let jumps = false;
  let entries: (Expression | undefined)[] = [];
  for (const { test, consequent } of node.cases) {
    entries.push(test ?? undefined);
    const cases = entries.filter((entry) => entry !== undefined);
    const condition: Condition =
      cases.length < entries.length
        ? { words: "otherwise", holds: false }
        : { subject: constant(node.discriminant) ? undefined : node.discriminant, cases, holds: true };
    const flow = sequence(consequent, [...conditions, condition]);
    exits.push(...flow.exits);
    jumps ||= flow.jumps;
    if (!flow.fallsThrough) entries = [];
  }
  const ends = jumps || entries.length > 0 || node.cases.every((entry) => entry.test);
  return { exits, jumps, fallsThrough: ends ? afterExits(exits, conditions) : undefined };
}
