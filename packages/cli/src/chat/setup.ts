// From chat's flags to a session, and the clean-up after it.

import { agent, type Capability, filesystem } from "@loopwright/agents";
import type { Store } from "@loopwright/engine";
import { type Model, model, providers } from "@loopwright/models";
import type { ChatFlags } from "../commands/chat.ts";
import { asUsage, UsageError } from "../errors.ts";
import { interrupted, interruptible } from "../interrupt.ts";
import { withStore } from "../store.ts";
import type { Terminal } from "../terminal.ts";
import { runChat } from "./loop.ts";

export async function startChat(terminal: Terminal, flags: ChatFlags): Promise<void> {
  const { files, readOnly, session: id, system, temperature } = flags;
  if (readOnly && files === undefined) throw new UsageError("--read-only needs --files.");
  if (flags.store !== undefined && id === undefined) throw new UsageError("--store needs --session.");
  const { chosen, defaults } = asUsage(() => modelFromFlags(terminal, flags));
  const capabilities: Capability[] = [];
  if (files !== undefined) capabilities.push(asUsage(() => filesystem({ root: files, writable: !readOnly })));

  async function talk(store?: Store) {
    const maxSteps = flags.maxSteps ?? defaults?.maxSteps;
    const options = { ...defaults, model: chosen, settings: { temperature }, system, maxSteps, capabilities };
    const session = asUsage(() => agent({ name: "chat", ...options }).session({ store, id }));
    await runChat(terminal, { session, capabilities, model: chosen.id ?? "" });
  }

  const closers: (() => Promise<void>)[] = [];
  try {
    for (const file of flags.mcp ?? []) {
      const { connectMcp } = await import("@loopwright/agents/mcp");
      const connection = await interruptible(terminal, (signal) =>
        connectMcp(file, { signal }).catch((error) => {
          if (signal.aborted) throw interrupted();
          // A TypeError is a fault in the file. Anything else is a server's.
          throw error instanceof TypeError ? new UsageError(error.message, { cause: error }) : error;
        }),
      );
      closers.push(connection.close);
      capabilities.push(...connection.capabilities);
    }
    await (id === undefined ? talk() : withStore(terminal, flags, "create", talk));
  } finally {
    await Promise.all(closers.map((close) => close()));
  }
}

function modelFromFlags({ env }: Terminal, { model: given, baseUrl, keyEnv }: ChatFlags) {
  const name = (given ?? env.LOOPWRIGHT_MODEL)?.trim();
  if (!name) throw new Error("Name a model with --model, such as openai/gpt-4o. --help lists the providers.");
  const apiKey = keyEnv === undefined ? undefined : env[keyEnv];
  // Its value is not repeated, in case it is the key itself.
  if (keyEnv !== undefined && !apiKey) throw new Error("--key-env must name an environment variable that is set.");

  const provider = providers().find(({ id }) => id === name.split("/")[0]);
  const chosen: Model = baseUrl && !provider ? model({ baseUrl, name, apiKey }) : model(name, { baseUrl, apiKey });
  return { chosen, defaults: provider?.agent };
}
