// The options that each way of running a workflow takes.
import { is, isFields, required } from "@loopwright/base";

export const LIMIT_RULES = { maxSteps: is.limit, budget: is.counters };
export const TAG_RULES = { id: is.label, user: is.label, labels: is.labels };
export const ANSWER_RULES = { answer: is.anything, answers: is.object };
export const TAKE_RULES = {
  deps: is.object,
  signal: is.signal,
  onEvent: is.function,
  onQuestion: is.function,
  clock: is.clock,
};
export const STEP_RULES = { ...TAKE_RULES, budget: is.counters };

const STORED_RULES = { ...STEP_RULES, ...LIMIT_RULES, store: is.store };
const A_RUN = {
  wanted: "the id or the result of a run",
  test: (run: unknown) => is.label.test(isFields(run) ? run.id : run),
};

export const RUN_RULES = {
  ...STORED_RULES,
  ...TAG_RULES,
  ctx: is.object,
  follows: A_RUN,
  recoverable: is.flag,
};
export const RESUME_RULES = { ...STORED_RULES, ...ANSWER_RULES, takeOver: is.flag, recoverable: is.flag };
export const FORK_RULES = { ...STORED_RULES, ...TAG_RULES, after: required(is.count), edit: is.anything };
