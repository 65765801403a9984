// A real model is slow, so its replies are kept on disk by request, and a measurement that is run again pays for none twice.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { model } from "loopwright/nodes";

/** The model that `name` names. A kept reply has its usage, so that calls and tokens are counted the same each time. */
export function keepingReplies(name, folder, options = {}) {
  const served = model(name, options);
  if (!folder) return served;
  mkdirSync(folder, { recursive: true });
  // A local server has another port each time.
  const id = name.replace(/^https?:\/\/127\.0\.0\.1:\d+/, "");
  return async (request) => {
    const { messages, schema, settings } = request;
    const key = createHash("sha256").update(JSON.stringify([id, options, messages, schema, settings]));
    const file = join(folder, `${key.digest("hex")}.json`);
    if (!existsSync(file)) {
      writeFileSync(`${file}.new`, JSON.stringify(await served(request)));
      renameSync(`${file}.new`, file);
    }
    return JSON.parse(readFileSync(file, "utf8"));
  };
}
