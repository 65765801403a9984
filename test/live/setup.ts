import { model } from "loopwright/nodes";

export const name = process.env.LOOPWRIGHT_MODEL;
if (!name) {
  throw new Error(
    "The live tests need a model. Set LOOPWRIGHT_MODEL, or run: scripts/local-model.sh npm run test:live",
  );
}

/** The cap stops a small model that rambles, and leaves a reasoning model room to think. */
export const live = model(name, { settings: { maxTokens: 2000 } });
