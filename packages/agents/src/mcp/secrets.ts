// The secrets that a config gives a server: in its environment, its headers, its URL or its arguments.
import { type Redact, redactor } from "@loopwright/base";
import type { Transport } from "@modelcontextprotocol/client";
import type { Address, Program } from "./config/types.ts";

type Named = readonly [name: string, value: string];

export function redactorFor(target: Program | Address): Redact {
  const given: Named[] =
    target.type === "stdio"
      ? [...namedArguments(target.args), ...Object.entries(target.env)]
      : [...target.url.searchParams, ...Object.entries(target.headers)];
  const bare = given.map(([name, value]) => [name, value.replace(/^(?:Bearer|Basic|Token) /i, "")]);
  return redactor({ ...process.env, ...Object.fromEntries(bare) });
}

/** Redacts all that a connected server sends, so that a token which it repeats reaches no model, question or record. */
export function redactMessages(transport: Transport, redact: Redact): void {
  const deliver = transport.onmessage;
  transport.onmessage = (message, extra) => deliver?.(JSON.parse(redact(JSON.stringify(message))), extra);
}

/** Only its name marks a value as secret: `--api-key …`, `--token=…`, `-e API_KEY=…`, `--header "Authorization: …"`. */
function namedArguments(args: readonly string[]): Named[] {
  return args.flatMap((arg, index): Named[] => {
    const place = `argument ${index + 1}`;
    const before = args[index - 1] ?? "";
    const flag = /^--?[\w-]+$/.test(before) && !arg.startsWith("-") ? ` ${before}` : "";
    const [, name, value = ""] = /^([\w-]+)(?:=|:(?!\/\/) *)(.+)$/s.exec(arg) ?? [];
    return [[place + flag, arg], ...(name ? [[`${place} ${name}`, value] as const] : [])];
  });
}
