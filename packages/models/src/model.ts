import type { AiSdkModel } from "./ai-sdk/model.ts";
import { joiningRuns } from "./call.ts";
import { makeModel, type ServedModel } from "./connect.ts";
import type { AiSdkOptions, ModelOptions } from "./options.ts";

/**
 * A model behind an OpenAI-compatible API: `model("openai/gpt-4o")` or `model({ baseUrl, name })`.
 * @example
 * ```ts
 * import { model } from "loopwright/nodes";
 * const precise = model("openai/gpt-4o", { settings: { temperature: 0 }, limit: { concurrent: 8 } });
 * ```
 */
export function model(name: string, options?: ModelOptions): ServedModel;
/** An AI SDK language model, with a limit, prices or default settings. */
export function model(languageModel: AiSdkModel, options?: AiSdkOptions): ServedModel;
export function model(options: ModelOptions & { baseUrl: string; name: string }): ServedModel;
export function model(first: string | AiSdkModel | ModelOptions, second?: ModelOptions): ServedModel {
  return joiningRuns(makeModel(first, second));
}
