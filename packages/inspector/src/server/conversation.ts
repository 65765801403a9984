// An agent's run as a conversation: the messages of its state, with each tool call joined to its result and its events.

import type { AgentState } from "@loopwright/agents";
import { SHORT_RESULT, startsAgent } from "@loopwright/agents/runs";
import { field, isEqual, type Json, type JsonObject, tryParseJson } from "@loopwright/base";
import { addUsage, type EventOf, type RunEvent, type Usage } from "@loopwright/engine";
import type { Message } from "@loopwright/models";
import { findAll } from "../page/values/find.ts";
import { imagesIn } from "../page/values/images.ts";
import { textOf } from "../page/values/message.ts";
import type { Conversation, Excerpt, MessageView, ToolCallView } from "../views.ts";
import { agentNotesOf, foundIn } from "./agent-notes.ts";
import { asText, cutOf, withoutEditNote } from "./cut-results.ts";
import type { Step } from "./steps.ts";

const ENTRIES_AT_A_TIME = 200;
const LONGEST = { text: 2000, args: 300, result: 300 };

export interface AgentRun {
  firstState: JsonObject;
  steps: Step[];
}

export function agentRunOf(start: EventOf<"run.start" | "nested.start">): AgentRun | undefined {
  return startsAgent(start) ? { firstState: start.state, steps: [] } : undefined;
}

/** A message that is not a tool's, with the tools' messages that answer it. */
interface Exchange {
  message: Message;
  /** Its index among the messages of the state. */
  position: number;
  results: Map<string, string>;
  /** The step that wrote the message, and the step that ran its calls. */
  author: Step | undefined;
  runner: Step | undefined;
}

const latestStateOf = ({ firstState, steps }: AgentRun) => steps.findLast(({ end }) => end)?.end?.state ?? firstState;

function exchangesOf(agent: AgentRun): Exchange[] {
  const { firstState, steps } = agent;
  const state = latestStateOf(agent);
  /** For the position of a message, the position of the step that added it. */
  const authors = new Map<number, number>();
  let count = (firstState.messages as Json[]).length;
  for (const [index, { end }] of steps.entries()) {
    for (const { op, path, value } of end?.changes ?? []) {
      if (path.length !== 1 || path[0] !== "messages" || !Array.isArray(value)) continue;
      count = value.length + (op === "append" ? count : 0);
      authors.set(count - 1, index);
    }
  }

  const exchanges: Exchange[] = [];
  for (const [position, message] of (state.messages as Message[]).entries()) {
    const at = authors.get(position);
    // A fork can begin with calls that have yet to run.
    const isLastGiven = position === (firstState.messages as Json[]).length - 1;
    const runner = at === undefined ? (isLastGiven ? steps[0] : undefined) : steps[at + 1];
    if (message.role === "tool") exchanges.at(-1)?.results.set(message.tool_call_id, textOf(message));
    else
      exchanges.push({
        message,
        position,
        results: new Map(),
        author: at === undefined ? undefined : steps[at],
        runner,
      });
  }
  return exchanges;
}

function callsOf({ message, results, runner }: Exchange) {
  const events = runner?.events ?? [];
  // The calls of an agent that runs inside a tool lie deeper, and may have the same ids.
  const own = events.filter(({ path }) => path.length === runner?.path.length);
  return ((message.role === "assistant" && message.tool_calls) || []).map(({ id, function: call }) => {
    const ofCall = own.filter((event) => "callId" in event && event.callId === id);
    const end = ofCall.findLast((event) => event.type === "tool.end");
    const start = ofCall.findLast((event) => event.type === "tool.start");
    const question = ofCall.findLast((event) => event.type === "question");
    const answer = own.findLast(
      (event): event is EventOf<"answer"> => event.type === "answer" && event.id === question?.id,
    );
    const isDenied = end ? end.denied : answer?.answer === false || Object(answer?.answer).allowed === false;
    const sent = results.get(id);
    const { text, editedArgs } = withoutEditNote(sent);
    const approvedArgs = field(answer?.answer, "args");
    const args = (start?.args ?? approvedArgs ?? field(question?.data, "args") ?? editedArgs ?? call.arguments) as Json;
    const isAsProposed = args === call.arguments || isEqual(args, tryParseJson(call.arguments) as Json);
    return {
      tool: call.name,
      args: isAsProposed ? call.arguments : JSON.stringify(args),
      proposed: isAsProposed ? undefined : call.arguments,
      edited: !isAsProposed && (approvedArgs ?? editedArgs) !== undefined,
      capability: start?.capability,
      // Earlier turns, and runs of store format 1, have only the text that the model was sent.
      result: end ? (end.error ?? end.result ?? null) : text,
      failed: end ? end.error !== undefined : !!text?.startsWith("Error: "),
      sent,
      ms: end?.ms,
      approval: isDenied
        ? ("denied" as const)
        : answer
          ? ("approved" as const)
          : question && !end
            ? ("waiting for approval" as const)
            : undefined,
      emitted: start ? own.filter((event) => isEmittedIn(start.scope, event)) : [],
    };
  });
}

/** Whether a tool sent this event itself, through `ctx.emit`. The others are not searched, since `state` is costly to read. */
function isEmittedIn(scope: string, event: RunEvent): boolean {
  return `${event.scope}/`.startsWith(`${scope}/`) && !/^(tool|model|node|nested)\./.test(event.type);
}

function excerptOf(whole: string, longest: number, search: string): Excerpt {
  const [match] = whole.length > longest ? findAll(whole, search, 1) : [];
  const from = match && match.end > longest ? Math.max(0, match.start - Math.floor(longest / 4)) : 0;
  return { text: whole.slice(from, from + longest), from, length: whole.length };
}

function usageOf(step: Step | undefined): Usage | undefined {
  const ends = step?.events.filter((event) => event.type === "model.end") ?? [];
  return ends.length ? ends.reduce<Usage>((sum, { usage }) => addUsage(sum, usage), {}) : undefined;
}

function entryOf(exchange: Exchange, index: number, search: string): MessageView {
  const { message, author, runner } = exchange;
  const calls = callsOf(exchange).map((call): ToolCallView => {
    const { tool, args, proposed, edited, capability, result, failed, sent, ms, approval, emitted } = call;
    const found = capability && typeof result === "string" ? foundIn(result) : undefined;
    const text = result === undefined ? undefined : asText(result);
    return {
      ...{ tool, failed, ms, approval, edited, row: runner?.row.id },
      args: excerptOf(args, LONGEST.args, search),
      proposed: proposed === undefined ? undefined : excerptOf(proposed, LONGEST.args, search),
      passages: found?.kind === "passage" ? found : undefined,
      result: text === undefined ? undefined : excerptOf(text, LONGEST.result, search),
      cut: failed ? undefined : cutOf(sent, result),
      images: imagesIn([result, emitted]),
    };
  });
  const text = excerptOf(textOf(message), LONGEST.text, search);
  const images = imagesIn(message.content);
  const { recalled, citations } = agentNotesOf(author?.end);
  const cuts = author?.events.filter((event) => event.type === "context.cut") ?? [];
  const ofAuthor = { row: author?.row.id, usage: usageOf(author), recalled, citations, cuts };
  return { index, role: message.role, text, images, calls, ...ofAuthor };
}

function matches(exchange: Exchange, search: string): boolean {
  const calls = callsOf(exchange).flatMap(({ tool, args, proposed = "", result }) => [
    tool,
    args,
    proposed,
    asText(result ?? ""),
  ]);
  return [textOf(exchange.message), ...calls].some((text) => findAll(text, search, 1).length > 0);
}

/** The entries that match `search`, from position `from` among them. By default, the last few hundred. */
export function conversationOf(agent: AgentRun, search: string, from: number | undefined): Conversation {
  const exchanges = exchangesOf(agent);
  const found = [...exchanges.entries()].filter(([, exchange]) => !search || matches(exchange, search));
  const earlier = from ?? Math.max(0, found.length - ENTRIES_AT_A_TIME);
  const entries = found.slice(earlier).map(([index, exchange]) => entryOf(exchange, index, search));
  const inEarlierTurns = Object(agent.firstState.earlier).count ?? 0;
  // The state counts messages from the start of the whole conversation.
  const entriesBefore = (index = 0) => exchanges.filter(({ position }) => position < index - inEarlierTurns).length;
  const { summary, context } = latestStateOf(agent) as Pick<AgentState, "summary" | "context">;
  return {
    ...{ entries, earlier, inEarlierTurns, total: found.length },
    summary: summary && { text: summary.text, before: entriesBefore(summary.upTo) },
    resultsGone: { before: entriesBefore(context?.resultsFrom), over: SHORT_RESULT },
  };
}

/** The whole of a value that an entry has only an excerpt of. */
export function wholeValue(agent: AgentRun, entry: number, part: string, call: number): Json | undefined {
  const exchange = exchangesOf(agent)[entry];
  if (!exchange || part === "text") return exchange && textOf(exchange.message);
  return callsOf(exchange)[call]?.[part === "args" || part === "proposed" ? part : "result"];
}
