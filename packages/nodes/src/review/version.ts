// Tells whether a node's prompt, schema or model has changed, which makes its evidence void.
import { fingerprint } from "@loopwright/base";
import { chooseModel, type ModelChoice, variantOf } from "@loopwright/models";
import type { Contract } from "../contract.ts";

export const modelVersion = (model: ModelChoice | undefined, deps: unknown) => variantOf(chooseModel(model, deps));

/** Stands for all of a node's options that shape its answers, but for its model and its examples. */
export function optionsVersion(options: object, contract: Contract | undefined): string {
  const { prompt, system, source, chunk, votes, check, settings } = options as Record<string, unknown>;
  return fingerprint([
    [prompt, system].map((option) => (typeof option === "function" ? [codeOf(option), wordingOf(option)] : option)),
    [source, chunk, votes, check].map((option) => (typeof option === "function" ? codeOf(option) : option)),
    settings,
    contract?.json,
  ]);
}

/** Leaves out the spacing and punctuation that a formatter or a compiler may change. */
const codeOf = (code: unknown) => String(code).replace(/[\s;,'"`()]/g, "");

/** Any property of it, and the result of calling it, is itself. As text it is "…". */
const ANYTHING: unknown = new Proxy(() => {}, {
  apply: () => ANYTHING,
  get(_, key) {
    if (key === Symbol.toPrimitive || key === "toJSON") return () => "…";
    if (key === Symbol.iterator) return () => [ANYTHING].values();
    return key === "then" ? undefined : ANYTHING;
  },
});

/**
 * A prompt's code does not show the constants that it quotes, or a file that it read. Its wording does, which it gives
 * for a stand-in state. An async prompt is not called, since it may fetch. Today's date and time are no change.
 */
function wordingOf(prompt: object): string | undefined {
  if (prompt.constructor !== Function) return undefined;
  const render = () => {
    const wording = (prompt as (...given: unknown[]) => unknown)(ANYTHING, ANYTHING, ANYTHING);
    if (wording instanceof Promise) wording.catch(() => {});
    return JSON.stringify(wording)?.replace(/\d{1,4}([-/.:])\d{1,2}\1\d{1,4}(T[\d:.]+Z)?/g, "");
  };
  try {
    const wording = render();
    return wording === render() ? wording : undefined;
  } catch {
    return undefined;
  }
}
