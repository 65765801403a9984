// A server that speaks only revision 2026-07-28. Run as a program, it serves stdio.
import { fileURLToPath } from "node:url";
import { acceptedContent, inputRequired, McpServer, ProtocolError } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const say = (text) => ({ content: [{ type: "text", text: String(text) }] });
const reads = { readOnlyHint: true };
const Seat = z.object({ seat: z.enum(["aisle", "window"]) });
const Confirm = z.object({ sure: z.boolean() });

export function newWorld() {
  return { notes: [], holds: 0, oldestHold: 0, price: 10, waiting: 0, cancelled: 0 };
}

export function newServer(world) {
  const verify = (state) => {
    if (Number(state.split(" ")[0]) < world.oldestHold) throw new ProtocolError(-32602, "That hold has expired.");
  };
  const server = new McpServer({ name: "new", version: "1" }, { instructions: "Be brief.", requestState: { verify } });
  const add = (name, shape, annotations, run) =>
    server.registerTool(name, { inputSchema: z.object(shape), annotations }, run);

  add("pid", {}, reads, () => say(process.pid));
  add("notes", {}, reads, () => say(world.notes.join()));
  add("save", { note: z.string() }, undefined, ({ note }) => say(world.notes.push(note)));
  add("hang", {}, reads, (_, { mcpReq }) => {
    world.waiting++;
    return new Promise((resolve) => mcpReq.signal.addEventListener("abort", () => resolve(say(++world.cancelled))));
  });
  // Two rounds, with state: the first makes a hold, which must not be made twice.
  add("book", {}, reads, (_, { mcpReq }) => {
    const [hold = ++world.holds, earlier] = mcpReq.requestState()?.split(" ") ?? [];
    if (mcpReq.inputResponses?.seat?.action === "decline") return say("declined");
    const seat = earlier ?? acceptedContent(mcpReq.inputResponses, "seat", Seat)?.seat;
    if (earlier && mcpReq.inputResponses?.pay) return say(`hold ${hold}, ${seat}, ${mcpReq.inputResponses.pay.action}`);
    const inputRequests = seat
      ? { pay: inputRequired.elicitUrl({ message: "Pay now.", url: "https://pay.invalid/1" }) }
      : { seat: inputRequired.elicit({ message: "Which seat?", requestedSchema: Seat }) };
    return inputRequired({ inputRequests, requestState: `${hold} ${seat ?? ""}`.trim() });
  });
  // No state, and a question that depends on the world.
  add("buy", {}, reads, (_, { mcpReq }) => {
    if (acceptedContent(mcpReq.inputResponses, "confirm", Confirm)?.sure) return say(`paid ${world.price}`);
    const confirm = inputRequired.elicit({ message: `Pay ${world.price}?`, requestedSchema: Confirm });
    return inputRequired({ inputRequests: { confirm } });
  });
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const world = newWorld();
  serveStdio(() => newServer(world), { legacy: "reject" });
}
