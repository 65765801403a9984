// What the stand-in model says about tide pools, with two of the mistakes that real models make.
import { setTimeout } from "node:timers/promises";
import type { Model } from "loopwright/nodes";

const replies = [
  // Prose, a code fence and a trailing comma. It has only one reading, so it is repaired with no second call.
  'Here is the outline:\n```json\n["What the tide leaves", "Who lives there", "How to visit",]\n```',

  "Tide pools are left behind when the sea goes out. Many creatures live in them. They are worth a visit.",

  // No verdict. That cannot be guessed, so the model is shown the problem and asked again.
  '{"feedback": "Too vague. Name some animals, and say when to go."}',
  '{"approved": false, "feedback": "Too vague. Name some animals, and say when to go."}',

  [
    "Twice a day the sea draws back and leaves small worlds among the rocks.",
    "Anemones fold shut, limpets clamp down, and hermit crabs trade shells.",
    "Go an hour before low tide, step on bare rock, and put back every stone.",
  ].join("\n"),

  '{"approved": true, "feedback": "Concrete and useful."}',
];

/** A model that gives those replies in order, a word at a time. */
export function script(msPerWord: number): Model {
  const left = [...replies];
  return async ({ onDelta }) => {
    const reply = left.shift();
    if (reply === undefined) throw new Error("The script has ended. Set LOOPWRIGHT_MODEL to use a real model.");
    for (const word of reply.split(/(?<=\s)/)) {
      await setTimeout(msPerWord);
      onDelta?.({ text: word });
    }
    return reply;
  };
}
