import { appendFileSync } from "node:fs";
import { createWorld } from "../world.mjs";

/** The command runs in a process of its own, so its effects are listed in a file. */
export const { deps } = createWorld((what) => {
  appendFileSync(process.env.EFFECTS_FILE, `${what}\n`);
  if (what === process.env.FAIL_AT) throw new Error("The service is down.");
});
