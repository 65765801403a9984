// llama.cpp leaves a request's tools out, with no error, when the model's chat template has no place for them.
import { field } from "@loopwright/base";
import { RequestFailure } from "../failure.ts";
import type { Target } from "../providers/target.ts";
import type { Server } from "./client.ts";
import { fetchJson } from "./http.ts";

const checked = new WeakSet<Target>();

/** Throws a RequestFailure if the model answered without seeing its tools. */
export async function checkLlamaCppShowsTools(server: Server): Promise<void> {
  if (checked.has(server.target)) return;
  const template = field(await fetchJson(server, "../props"), "chat_template_caps");
  if (field(template, "supports_tools") !== false) return void checked.add(server.target);
  throw new RequestFailure("its chat template has no place for tools, so the model answered without seeing them", {
    retryable: false,
    advice: "Start llama-server with --jinja and a --chat-template-file that has tools.",
  });
}
