// A stand-in for a model, which goes by keywords. Like a real one, it wavers when a ticket fits two teams.
import type { Model } from "loopwright/nodes";

const KEYWORDS = {
  billing: /charge|invoice|refund|pay|paid|card|price|VAT/i,
  shipping: /parcel|deliver|arriv|courier|tracking|address|box/i,
  technical: /app\b|site|log in|password|error|page|crash/i,
};

export function keywordModel(): Model {
  const timesAsked = new Map<string, number>();
  const model: Model = ({ messages }) => {
    const text = String(messages.at(-1)?.content);
    const times = timesAsked.get(text) ?? 0;
    timesAsked.set(text, times + 1);
    const teams = Object.entries(KEYWORDS).flatMap(([team, words]) => (words.test(text) ? [team] : []));
    const team = teams[(times % 3) % teams.length] ?? "technical";
    return JSON.stringify({ team, urgent: /urgent|today|cannot|can't|locked/i.test(text) });
  };
  return Object.assign(model, { id: "keywords" });
}
