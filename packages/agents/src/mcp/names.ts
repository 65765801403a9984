// What a server's tool is called for a model, and whether its name suggests that it is destructive.
import { createHash } from "node:crypto";

const LONGEST = 64;

/**
 * `server__tool` where that is legal and can be read only one way, and else as much of it as fits, with a hash. So a
 * name does not depend on what other tools there are, and a call approved last week still reaches the same tool.
 */
export function toolNameForModel(server: string, tool: string, taken: Set<string>): string {
  const plain = `${server}__${tool}`;
  let name = plain;
  let usable = /^[\w-]+$/.test(plain) && plain.length <= LONGEST && !/__|_$/.test(server);
  for (let salt = 0; !usable || taken.has(name); salt++) {
    const hash = createHash("sha256")
      .update(JSON.stringify([server, tool, salt]))
      .digest("hex");
    const start = `${server.slice(0, 24)}__${tool}`.replace(/[^\w-]/g, "_").slice(0, LONGEST - 7);
    name = `${start}_${hash.slice(0, 6)}`;
    usable = true;
  }
  taken.add(name);
  return name;
}

const DANGEROUS = [
  /\b(?:del|rm|rmdir|unlink|drop|kill|truncate|exec|execute|eval|shell|bash|sh|powershell|spawn)\b/,
  // Also when written with no break between the words, as in "deletefile", but not "list deleted items".
  /(?:delete|remove|erase|purge|\bwipe)(?!d\b)|destroy(?!ed\b)|\bdrop(?:table|db|database|index|collection|all)/,
  /^(?:run|command|cmd|terminal)$|\b(?:run|start|send|execute|exec) ?(?:\w+ )?(?:command|cmd|script|code|process|terminal|shell|python)/,
];

/** Whether the name says that it deletes something or runs a command. */
export function soundsDestructive(tool: string): boolean {
  const words = tool
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/([A-Z])([A-Z][a-z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z]+/g, " ")
    .trim();
  return DANGEROUS.some((pattern) => pattern.test(words));
}
