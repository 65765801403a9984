// Finds the nodes of a workflow that have `review`, also within parallel, each and nested workflows.
import { invalid, type Json, schemaIssues } from "@loopwright/base";
import { definitionOf, type Workflow, workflowOf } from "@loopwright/engine";
import { type Contract, checkedOutput, type Place, renderProblems } from "@loopwright/nodes";
import { withoutNulls } from "../eval/examples.ts";

export interface ReviewedNode extends Place {
  /** The workflow that it is a node of, and its name there, followed by those of any branches. */
  readonly owner: Workflow;
  readonly names: readonly string[];
  /** The node of the outermost workflow in which it runs. */
  readonly step: string;
  readonly work: unknown;
  readonly contract: Contract;
  /** The key of the outermost workflow's state that gets its answer, if it names one. */
  readonly into: string | undefined;
}

export function reviewedNodesOf(root: Workflow): ReviewedNode[] {
  const inWorkflow = (owner: Workflow, step?: string): ReviewedNode[] =>
    [...definitionOf(owner).nodes.values()].flatMap(({ name, work }) => inNode(work, owner, [name], step ?? name));

  function inNode(work: unknown, owner: Workflow, names: readonly string[], step: string): ReviewedNode[] {
    const { options = {}, contract } = Object(work);
    const nested = workflowOf(options.workflow);
    if (nested) return inWorkflow(nested, step);
    // The options of a `parallel` are its branches, and an `each` has its body as `run`.
    if (!contract) {
      const isEach = typeof options.items === "function" && "run" in options;
      if (isEach) return inNode(options.run, owner, names, step).map((node) => ({ ...node, into: undefined }));
      return Object.entries(options).flatMap(([name, part]) =>
        typeof part === "function" ? inNode(part, owner, [...names, name], step) : [],
      );
    }
    const into = owner === root && typeof options.into === "string" ? options.into : undefined;
    const place = { workflow: owner.name, node: names.join("/") };
    return options.review ? [{ ...place, owner, names, step, work, contract, into }] : [];
  }
  return inWorkflow(root);
}

export const isAt = (place: Place) => (other: Place) => other.workflow === place.workflow && other.node === place.node;

/**
 * Checks a right answer that a person gave. `output` is how to keep it, which is as the node's own `answer` if the two
 * mean the same, and `value` is what the node would put in the state.
 */
export async function readRightAnswer(node: ReviewedNode | undefined, given: Json, answer?: Json) {
  if (!node) return { output: given, value: given };
  // In a case, null says that a value is absent.
  const whole = schemaIssues(given, node.contract.json).length > 0 ? (withoutNulls(given) as Json) : given;
  const reading = await checkedOutput(whole, answer, node.contract);
  if (reading.ok) return reading.value;
  throw invalid(`That is no whole answer of node "${node.node}":\n${renderProblems(reading.problems)}`);
}
