// What an agent's step looked up, cited and summarized. It is read from what the step changed in the agent's state.
import { isAgentState } from "@loopwright/agents/runs";
import { field, joinFacts, tryParseJson } from "@loopwright/base";
import type { EventOf } from "@loopwright/engine";
import type { AgentNotes, Found } from "../views.ts";

interface Noted {
  recalled?: { texts: { capability: string; text: string }[] };
  citations?: { id: string; page?: number; quote: string }[];
  summary?: { text: string };
}

export function agentNotesOf(end: EventOf<"node.end"> | undefined): AgentNotes {
  const changed = (key: keyof Noted) => end?.changes.some(({ path }) => path[0] === key) || undefined;
  // The state is costly to read, and most steps change none of these.
  if (!end || !(changed("recalled") || changed("citations") || changed("summary")) || !isAgentState(end.state))
    return {};
  const { recalled, citations, summary } = end.state as Noted;
  return {
    recalled:
      changed("recalled") && recalled?.texts.map(({ capability, text }) => foundIn(text) ?? note(capability, text)),
    citations: changed("citations") && {
      kind: "citation",
      items: (citations ?? []).map(({ id, page, quote }) => ({
        from: joinFacts(id, page && `page ${page}`),
        text: quote,
      })),
    },
    summary: changed("summary") && summary?.text,
  };
}

const note = (from: string, text: string): Found => ({ kind: "note", items: [{ from, text }] });

/** Passages and facts are shown to a model as a heading, and then one line of JSON each. */
export function foundIn(shown: string): Found | undefined {
  const lines = shown.split("\n").slice(1).map(tryParseJson);
  const textsAt = (key: string) => lines.length > 0 && lines.every((line) => typeof field(line, key) === "string");
  if (textsAt("fact")) return { kind: "memory", items: lines.map((line) => ({ text: String(field(line, "fact")) })) };
  if (!textsAt("text") || !textsAt("id")) return undefined;
  const passages = lines as { id: string; page?: number; under?: string; text: string }[];
  const items = passages.map(({ id, page, under, text }) => ({
    from: joinFacts(id, page && `page ${page}`, under),
    text,
  }));
  return { kind: "passage", items };
}
