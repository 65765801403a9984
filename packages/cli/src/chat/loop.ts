// The conversation: reads a message, shows the turn, and goes on even if the turn failed.

import type { Capability, ProposedCall, Session } from "@loopwright/agents";
import type { Question } from "@loopwright/engine";
import { ModelError } from "@loopwright/models";
import pLimit from "p-limit";
import { printError } from "../errors.ts";
import { DUPLICATE_SIGNAL_MS } from "../interrupt.ts";
import { escapeControls, oneLine } from "../output/escape.ts";
import { duration, formatValue, indent, joinFacts, plural } from "../output/format.ts";
import { EXIT, type Terminal } from "../terminal.ts";
import { type ChatInput, pipedInput, typedInput } from "./input.ts";
import { describeUsage, showTurn } from "./view.ts";

interface Chat {
  readonly session: Session;
  readonly capabilities: readonly Capability[];
  readonly model: string;
}

const HELP = "/tools, /usage, /clear, /exit. Ctrl-C stops a reply, and Ctrl-D leaves.";

export async function runChat(terminal: Terminal, chat: Chat): Promise<void> {
  const { screen, signals, interactive, stdout } = terminal;
  const leaving = new AbortController();
  let turn: AbortController | undefined;
  let stoppedAt = -Infinity;

  const leave = () => leaving.abort();
  function interrupt(): void {
    stoppedAt = Date.now();
    if (turn && interactive) turn.abort();
    else leave();
  }
  const onSignal = () =>
    Date.now() - stoppedAt > (turn && !turn.signal.aborted ? 0 : DUPLICATE_SIGNAL_MS) && interrupt();
  const input = interactive ? typedInput(terminal, interrupt) : pipedInput(terminal);
  signals.on("SIGINT", onSignal).on("SIGTERM", leave).on("SIGHUP", leave);
  // Once the reader has gone, as `head` does, further turns would be paid for and never seen.
  stdout.on("error", leave);

  try {
    const earlier = (await chat.session.transcript()).length;
    const tools = chat.capabilities.flatMap((capability) => capability.tools).length;
    const about = joinFacts(
      oneLine(chat.model),
      plural(tools, "tool"),
      earlier > 0 && plural(earlier, "earlier message"),
    );
    if (interactive) screen.print(screen.colors.dim(`${about}\n${HELP}`));

    for (;;) {
      const line = await input.message(leaving.signal);
      const command = /^\/[a-z]+$/.exec(line?.trim() ?? "")?.[0];
      if (line === undefined || command === "/exit" || command === "/quit") break;
      if (command) screen.print(await runCommand(command, chat));
      else if (line.trim() !== "") {
        turn = new AbortController();
        const isAnswered = await takeTurn(terminal, chat, input, line, AbortSignal.any([turn.signal, leaving.signal]));
        turn = undefined;
        if (!isAnswered && !interactive) terminal.exitCode = EXIT.failed;
      }
    }
    screen.print(screen.colors.dim(await runCommand("/usage", chat)));
    if (leaving.signal.aborted) terminal.exitCode = EXIT.interrupted;
  } finally {
    signals.off("SIGINT", onSignal).off("SIGTERM", leave).off("SIGHUP", leave);
    stdout.off("error", leave);
    input.close();
  }
}

async function runCommand(command: string, { session, capabilities }: Chat): Promise<string> {
  if (command === "/usage") return `In all: ${describeUsage(await session.usage())}`;
  if (command === "/clear") {
    await session.clear();
    return "The conversation starts afresh.";
  }
  if (command === "/tools") {
    const tools = capabilities.flatMap((capability) => capability.tools);
    const lines = tools.map((t) => `${t.name}${t.destructive ? " (asks first)" : ""}: ${oneLine(t.description, 100)}`);
    return lines.join("\n") || "There are no tools. Give some with --files or --mcp.";
  }
  return `${command === "/help" ? "" : `There is no command ${command}. `}The commands are ${HELP}`;
}

/** Whether the model answered. */
async function takeTurn(terminal: Terminal, { session }: Chat, input: ChatInput, line: string, signal: AbortSignal) {
  const { screen } = terminal;
  const { dim, yellow } = screen.colors;
  const { onEvent, endLine, stopDrawing } = await showTurn(terminal);
  const oneAtATime = pLimit(1);
  const onQuestion = (question: Question, context: { signal: AbortSignal }) =>
    oneAtATime(() => answer(terminal, input, question, context.signal));
  const started = performance.now();
  try {
    const { status, steps, usage } = await session.run(line, { signal, onEvent, onQuestion });
    if (status === "limit") {
      screen.print(yellow(`Stopped after ${plural(steps, "model call")}. Ask it to go on, or raise --max-steps.`));
    }
    screen.print(dim(joinFacts(describeUsage(usage), duration(performance.now() - started))));
    return status === "done";
  } catch (error) {
    endLine();
    const { cause } = error as Error;
    if (signal.aborted) screen.print(yellow("Stopped."));
    else printError(terminal, cause instanceof ModelError ? cause : error);
    return false;
  } finally {
    stopDrawing();
  }
}

async function answer(terminal: Terminal, input: ChatInput, question: Question, signal: AbortSignal) {
  const { screen, interactive } = terminal;
  if (signal.aborted) return undefined;
  if (question.name === "approve") {
    // All of the arguments are shown: the part left out could be the part that matters.
    const { tool, args } = question.data as ProposedCall;
    screen.print(`${screen.colors.yellow("?")} ${oneLine(tool)}\n${indent(formatValue(args))}`);
    return input.confirm("Allow it?", signal);
  }
  // Any other question is an MCP server's, and `false` declines it. The model hears of that, and the turn goes on.
  if (question.schema.type === "boolean") return input.confirm(escapeControls(question.prompt), signal);
  if (!interactive) {
    screen.print(`${escapeControls(question.prompt)}\nDeclined, since a form needs a terminal.`);
    return false;
  }
  const { askQuestion } = await import("../input/prompts.ts");
  const form = await askQuestion(terminal, question, signal);
  return signal.aborted ? undefined : (form ?? false);
}
