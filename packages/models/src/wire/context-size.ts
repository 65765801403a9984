import { field } from "@loopwright/base";
import type { Server } from "./client.ts";
import { fetchJson } from "./http.ts";

/** The fields that hold it at llama.cpp, vLLM, OpenRouter and Together, Groq, and Mistral. */
const FIELDS = ["meta.n_ctx", "max_model_len", "context_length", "context_window", "max_context_length"];

/** The size of a model's context, as the server's list of models gives it. */
export async function listedContextSize(server: Server): Promise<number | undefined> {
  const answer = await fetchJson(server, "models");
  const models = [field(answer, "data") ?? answer].flat();
  // llama.cpp serves its one model under any name.
  const own = models.length === 1 ? models[0] : models.find((each) => field(each, "id") === server.target.name);
  const sizes = FIELDS.map((path) => path.split(".").reduce<unknown>(field, own));
  return sizes.find((size): size is number => Number.isInteger(size) && Number(size) > 0);
}
