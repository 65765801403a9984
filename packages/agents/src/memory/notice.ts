// Finds the facts in a user's message with calls of its own. Beside other tools, a small model seldom calls `remember`,
// and may say that it did. Asked nothing but this, it does well.
import type { Context } from "@loopwright/engine";
import { callModel, finishedText, type Message, ModelError } from "@loopwright/models";
import { contractOf, readReply, stringFinder } from "@loopwright/nodes";
import { z } from "zod";
import { isDeclined } from "../declined.ts";
import type { RecallTurn } from "../tools/tool.ts";

interface Question<T> {
  readonly instructions: string;
  readonly answer: z.ZodType<T>;
  readonly examples: readonly (readonly [asked: string, answer: T])[];
}

export const FactText = z.string().trim().min(1).max(500);

const FACTS: Question<{ asksToForget: boolean; facts: string[] }> = {
  instructions:
    "You keep notes on a user. Say whether their message asks you to forget something. If not, copy from it, " +
    "word for word, each lasting fact about themselves, such as their " +
    "name, home, belongings, health or likes. Questions, orders, complaints and small talk are no facts. Reply in JSON.",
  answer: z.object({ asksToForget: z.boolean(), facts: z.array(FactText) }),
  examples: [
    ["How do I reset my password?", { asksToForget: false, facts: [] }],
    ["I work nights as a nurse. When are you open?", { asksToForget: false, facts: ["I work nights as a nurse"] }],
    ["I want to cancel booking 88, it was a mistake.", { asksToForget: false, facts: [] }],
    ["Please delete what I told you about my salary.", { asksToForget: true, facts: [] }],
    ["What did I say my dog is called?", { asksToForget: false, facts: [] }],
    [
      "We moved to Lyon, and I don't eat meat",
      { asksToForget: false, facts: ["We moved to Lyon", "I don't eat meat"] },
    ],
  ],
};

const pair = (older: string, newer: string) => `Old fact: ${older}\nNew fact: ${newer}`;

const REPLACES: Question<{ replaces: boolean }> = {
  instructions:
    "You keep notes on a user. Say whether the new fact replaces the old one. It does only if the two cannot both be " +
    "true, or say the same. Reply in JSON.",
  answer: z.object({ replaces: z.boolean() }),
  examples: [
    [pair("I have a dog", "I have a cat"), { replaces: false }],
    [pair("I work as a nurse", "I have retired"), { replaces: true }],
    [pair("My car is red", "My car is a Fiat"), { replaces: false }],
    [pair("My phone number is 555 0100", "My new number is 555 0199"), { replaces: true }],
  ],
};

const request = (fact: string, message: string) => `Note: ${fact}\nMessage: ${message}`;

const FORGETS: Question<{ forget: boolean }> = {
  instructions: "You keep notes on a user. Say whether their message asks you to forget this note. Reply in JSON.",
  answer: z.object({ forget: z.boolean() }),
  examples: [
    [request("I have a dog", "Forget my phone number."), { forget: false }],
    [request("I earn 3,000 a month", "Please delete what I told you about my salary."), { forget: true }],
    [request("My car is red", "Don't keep my age."), { forget: false }],
    [request("I work as a nurse", "Forget everything about me."), { forget: true }],
  ],
};

export function noticerOf({ typed, model, settings }: RecallTurn, ctx: Context) {
  /** Undefined if the model gives no usable answer. The turn goes on, and its own call meets any refusal again. */
  async function ask<T>({ instructions, answer, examples }: Question<T>, content: string): Promise<T | undefined> {
    const contract = contractOf(answer, "memory()");
    const shown = examples.flatMap(([asked, answered]): Message[] => [
      { role: "user", content: asked },
      { role: "assistant", content: JSON.stringify(answered) },
    ]);
    const messages: Message[] = [{ role: "system", content: instructions }, ...shown, { role: "user", content }];
    try {
      // Quiet, since whoever shows an agent's deltas would show these to the user.
      const options = { purpose: "memory", quiet: true, identity: { content, schema: contract.json, settings } };
      const reply = await callModel(model, { messages, schema: contract.json, settings }, ctx, options);
      const reading = await readReply(finishedText(reply), contract);
      return reading.ok ? reading.value : undefined;
    } catch (error) {
      if (isDeclined(error) || isTooLong(error)) return undefined;
      throw error;
    }
  }

  return {
    async read() {
      const { asksToForget = false, facts = [] } = (await ask(FACTS, typed)) ?? {};
      return { asksToForget, stated: asksToForget ? [] : statedIn(typed, facts) };
    },
    forgets: async (fact: string) => (await ask(FORGETS, request(fact, typed)))?.forget === true,
    replaces: async (older: string, newer: string) => (await ask(REPLACES, pair(older, newer)))?.replaces === true,
  };
}

/** What ends a sentence, and what else ends a clause. */
const SENTENCE_END = /[.!?]\s|[\n。！？]/u;
const CLAUSE_END = /[,;:]\s|[，；]|\b(?:and|but) /u;

/**
 * A small model also copies from its examples, takes a question for a fact, and leaves out a "not". So a fact is kept
 * only if it stands in the message, and then from the start of its clause.
 */
function statedIn(message: string, facts: readonly string[]): string[] {
  const find = stringFinder(message, false);
  const stated = facts.flatMap((fact) => {
    const [found] = find(fact.replace(/[.!?。！？]+$/u, ""));
    if (!found) return [];
    const sentence = message.slice(0, found.start).split(SENTENCE_END).at(-1) ?? "";
    const [lead = "", ...earlierClauses] = sentence.split(CLAUSE_END).reverse();
    const isQuestion = earlierClauses.length === 0 && /^[^.!,;\n。！，]*[?？]/u.test(message.slice(found.end));
    return isQuestion ? [] : (lead + message.slice(found.start, found.end)).trim();
  });
  return [...new Set(stated)];
}

const isTooLong = (error: unknown) =>
  error instanceof ModelError && (error.code === "truncated" || error.reason === "context");
