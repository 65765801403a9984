// The parts of the local runtime that are tested by themselves. Models reach it through model.ts, on first use.
export { promptTokenizer } from "./control-tokens.ts";
export { answerGrammar, callGrammar } from "./grammar/convert.ts";
export { loadLlama, loadModel } from "./llama.ts";
export { queueFor } from "./sequences.ts";
export { chatTemplate } from "./template.ts";
export { freeCores } from "./threads.ts";
export { BYTE_SPELLINGS } from "./token-text.ts";
export { f32, ggufHeader, u32 } from "./weights/convert/gguf.ts";
export { weightsOf, weightsVersion } from "./weights/index.ts";
