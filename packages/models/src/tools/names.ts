// Providers take only tool names of 1 to 64 ASCII letters, digits, "_" and "-". A tool with another name, such as 会計,
// is sent under a stand-in, and the model's calls get the real name back.
import { fingerprint } from "@loopwright/base";
import type { ModelReply, ModelRequest } from "../types.ts";

type Tools = NonNullable<ModelRequest["tools"]>;

/** The same for the same name, so that a conversation's earlier calls still match their tool. */
export function legalName(name: string): string {
  if (/^[\w-]{1,64}$/.test(name)) return name;
  const readable = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^\w-]+/g, "_");
  return `${readable.slice(0, 50).replace(/^[^a-z]+|_+$/gi, "") || "tool"}_${fingerprint(name).slice(0, 8)}`;
}

/** The description tells the model the real name, which the prompt may use. */
export function withLegalName({ name, description, parameters }: Tools[number]): Tools[number] {
  const legal = legalName(name);
  return { name: legal, description: legal === name ? description : `${name}: ${description}`, parameters };
}

export function withRealNames<Reply extends ModelReply>(reply: Reply, tools: Tools = []): Reply {
  const tool_calls = reply.message.tool_calls?.map((call) => {
    const { name } = tools.find((tool) => legalName(tool.name) === call.function.name) ?? call.function;
    return { ...call, function: { ...call.function, name } };
  });
  return tool_calls ? { ...reply, message: { ...reply.message, tool_calls } } : reply;
}
