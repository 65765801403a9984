export type { Doubt, Evidence, Generated, Span } from "./answer.ts";
export { cascade } from "./cascade.ts";
export { complaintsOf } from "./check.ts";
export { type Classified, classifier, classify } from "./classify/classify.ts";
export { type AnySchema, type Contract, contractOf, isSchema } from "./contract.ts";
export { correction, renderProblems } from "./feedback.ts";
export { generate } from "./generate.ts";
export { noteAttempt } from "./heal.ts";
export { LIMITS } from "./limits.ts";
export { type Prompt, toMessages } from "./messages.ts";
export { checkInto, type FromState, structured, text } from "./nodes.ts";
export { partialOutput } from "./partial.ts";
export { readReply, readValue } from "./read.ts";
export { lookalike } from "./reader/names.ts";
export {
  answerId,
  type CheckedAnswer,
  checkedAnswers,
  checkedId,
  reviewedPlaces,
  type Verdict,
} from "./review/checked.ts";
export { readNotes } from "./review/notes.ts";
export { closeIfSure, decisionOf } from "./review/open.ts";
export { checkedOutput, closedReviews } from "./review/question.ts";
export { TRIAL_LABELS } from "./review/setting.ts";
export { type Standing, standingOf } from "./review/standing.ts";
export type { Decision, Place, Review, ReviewData } from "./review/types.ts";
export type { SourceDocument } from "./source/document.ts";
export { labelOfDocument, weaknessesIn } from "./source/reading.ts";
export { stringFinder } from "./source/strings.ts";
export { readText } from "./text.ts";
export { toolContractOf } from "./tool-contract.ts";
