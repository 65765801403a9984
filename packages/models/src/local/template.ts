// Writes a conversation as the one text that a model reads, with the chat template in the model's file. A template
// leaves out, with no error, whatever it has no place for. So it is tried first, and we write those parts ourselves.
import { Template } from "@huggingface/jinja";
import { tryParseJson } from "@loopwright/base";
import type { ChatRequest } from "../endpoint.ts";
import { withValidCalls } from "../tools/history.ts";
import type { Message, ToolCall } from "../types.ts";
import type { PromptTokenizer } from "./control-tokens.ts";

export interface ChatTemplate {
  write(messages: readonly Message[], tools: ChatRequest["tools"], thinking: boolean): string;
  /** Whether the model is asked to write a call as JSON after "<tool_call>", which a grammar can then hold it to. */
  callsAreJson: boolean;
}

/** A message as templates take it. */
interface Turn {
  role: string;
  content: string;
  tool_calls?: object[];
  tool_call_id?: string;
}

/** How the calls begin that tools/text.ts can read. A model with another format is asked for ours. */
const READABLE_CALLS = /<\|?tool_call\|?>|\[TOOL_CALLS\]|<\|python_tag\|>/;

const HOW_TO_CALL = 'To call one, write:\n<tool_call>\n{"name": "its name", "arguments": {...}}\n</tool_call>';

export function chatTemplate(
  source: string,
  tokens: { bos_token: string; eos_token: string },
  asText: PromptTokenizer["asText"],
): ChatTemplate {
  // This Jinja cannot print an object as Python does, which SmolLM3's template asks for. JSON is nearly the same.
  const template = new Template(source.replace(/\btool\s*\|\s*string\b/g, "tool | tojson"));
  const render = (messages: readonly Turn[], tools: ChatRequest["tools"], thinking = false) =>
    template.render({
      ...tokens,
      messages,
      ...(tools.length > 0 && { tools: asText(tools.map(toFunction)) }),
      add_generation_prompt: true,
      enable_thinking: thinking,
    });
  const has = placesIn(render, READABLE_CALLS.test(source));

  function toTurn(message: Message, index: number, all: readonly Message[]): Turn {
    const { role, content } = message;
    const parts =
      typeof content === "string" ? [content] : (content ?? []).map((part) => ("text" in part ? part.text : ""));
    const text = asText(parts.join("\n\n"));
    if (role === "tool") {
      const { tool_call_id } = message;
      if (!has.results) return { role: "user", content: `The tool says: ${text}` };
      if (has.calls) return { role, content: text, tool_call_id };
      // SmolLM3's template shows a result as if the user had written it, and the model then ignores it.
      const calls = all.slice(0, index).findLast((each) => each.role === "assistant")?.tool_calls;
      const name = calls?.find(({ id }) => id === tool_call_id)?.function.name ?? "the tool";
      return { role, content: `The result of your call to ${name} is: ${text}`, tool_call_id };
    }
    if (role !== "assistant" || !message.tool_calls?.length) return { role, content: text };
    if (has.calls) return { role, content: text, tool_calls: asText(message.tool_calls.map(withParsedArguments)) };
    const calls = message.tool_calls.map(
      ({ function: call }) =>
        `<tool_call>\n{"name": "${call.name}", "arguments": ${asText(call.arguments)}}\n</tool_call>`,
    );
    return { role, content: [text, ...calls].filter(Boolean).join("\n") };
  }

  function write(messages: readonly Message[], tools: ChatRequest["tools"], thinking: boolean): string {
    // Mistral's templates insist on ids of this form.
    const all = withValidCalls(messages, { pattern: "^[a-zA-Z0-9]{9}$", originalIds: () => undefined }).map(toTurn);
    // Many templates read a system message only at the start.
    const system = all.filter(({ role }) => role === "system").map(({ content }) => content);
    if (tools.length > 0 && !has.tools) {
      const list = tools.map((tool) => asText(JSON.stringify(toFunction(tool))));
      if (system.length === 0) system.push("You are a helpful assistant.");
      system.push(["You can call these tools:", ...list, HOW_TO_CALL].join("\n"));
    }
    const isOwnTurn = has.system && (tools.length === 0 || has.systemBesideTools);
    const first = system.length > 0 ? [{ role: isOwnTurn ? "system" : "user", content: system.join("\n\n") }] : [];
    const turns = joinNeighbours([...first, ...all.filter(({ role }) => role !== "system")]);
    const prompt = render(turns, has.tools ? tools : [], thinking);
    // With the thought opened here, a reply starts in one exactly if the prompt ends in one.
    return thinking && source.includes("<think>") && !endsInThought(prompt) ? `${prompt}<think>\n` : prompt;
  }

  return {
    write,
    callsAreJson: !has.tools || (source.includes("<tool_call>") && !/<function=|<arg_key>/.test(source)),
  };
}

export const endsInThought = (prompt: string) => prompt.trimEnd().endsWith("<think>");

const toFunction = (tool: ChatRequest["tools"][number]) => ({ type: "function", function: tool });

function withParsedArguments(call: ToolCall): object {
  return { ...call, function: { ...call.function, arguments: tryParseJson(call.function.arguments) } };
}

/** What a template has a place for, found by whether a word that is given to it comes out. */
function placesIn(render: (turns: Turn[], tools: ChatRequest["tools"]) => string, readable: boolean) {
  const word = "xyzzy";
  function written(turns: Turn[], toolName?: string): string {
    const parameters = { type: "object", properties: {} };
    try {
      return render(turns, toolName ? [{ name: toolName, description: "A tool.", parameters }] : []);
    } catch {
      return "";
    }
  }
  const shows = (turns: Turn[], toolName?: string) => written(turns, toolName).includes(word);
  const saysHowToCall = (turns: Turn[]) => READABLE_CALLS.test(written(turns, "a"));
  const system = { role: "system", content: word };
  const user = { role: "user", content: "Hello." };
  const id = "call00000";
  const exchange = (argument: string, result: string): Turn[] => [
    user,
    {
      role: "assistant",
      content: "",
      tool_calls: [{ id, type: "function", function: { name: "a", arguments: { argument } } }],
    },
    { role: "tool", content: result, tool_call_id: id },
  ];
  const tools = readable && shows([user], word);
  return {
    system: shows([system, user]),
    // Granite's template says how to call a tool only where there is no system message. Untold, it makes up results.
    systemBesideTools: !tools || saysHowToCall([system, user]) || !saysHowToCall([user]),
    tools,
    calls: tools && shows(exchange(word, "b"), "a"),
    results: tools && shows(exchange("b", word), "a"),
  };
}

/** Some templates refuse two turns in a row from the same side. */
function joinNeighbours(turns: readonly Turn[]): Turn[] {
  const joined: Turn[] = [];
  for (const turn of turns) {
    const last = joined.at(-1);
    if (last?.role !== turn.role || turn.role === "tool" || last.tool_calls) joined.push(turn);
    else joined[joined.length - 1] = { ...turn, content: `${last.content}\n\n${turn.content}` };
  }
  return joined;
}
