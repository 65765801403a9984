// What users import from "loopwright/batch".
export {
  answerQuestions,
  type BatchOptions,
  batch,
  type Case,
  compare,
  type EvaluateOptions,
  evaluate,
  forgetCheckedAnswers,
  judge,
  type LearnOptions,
  type Learnt,
  learn,
  previewBatch,
  type Report,
  type Row,
  readExamples,
  type Score,
  writeQuestions,
  writeReport,
  writeTable,
} from "@loopwright/batch";
export { readTable, type Table, type TableOptions } from "@loopwright/documents";
