import { checkRules, is, rule } from "@loopwright/base";
import { z } from "zod";
import { type Capability, TIMEOUT, tool } from "../tools/tool.ts";
import { Offset, page } from "./page.ts";

export interface WikipediaOptions {
  /** Which Wikipedia, by its code. The default is "en". */
  language?: string | undefined;
  /** Wikimedia asks that this name your application and how to reach you. */
  userAgent?: string | undefined;
  /** The default is 15,000. */
  timeoutMs?: number | undefined;
  fetch?: typeof fetch | undefined;
}

const RULES = {
  language: rule(
    'the code of a Wikipedia, such as "en" or "zh-yue"',
    (code) => typeof code === "string" && /^[a-z]{2,12}(?:-[a-z]{1,12}){0,2}$/.test(code),
  ),
  userAgent: is.label,
  timeoutMs: TIMEOUT,
  fetch: is.function,
};

const Article = z.object({
  title: z.string(),
  /** Its rank in a search. Pages come in another order. */
  index: z.number().default(0),
  fullurl: z.string().optional(),
  extract: z.string().optional(),
});

const Reply = z.union([
  z.object({ error: z.object({ info: z.string() }) }),
  z.object({ query: z.object({ pages: z.array(Article).default([]) }) }),
  // A search that finds nothing has no "query" at all.
  z.object({ batchcomplete: z.literal(true), query: z.undefined().optional() }),
]);

/**
 * Lets an agent search Wikipedia and read its articles. It needs no key.
 *
 * @example
 * ```ts
 * import { agent, wikipedia } from "loopwright/nodes";
 *
 * const guide = agent({ capabilities: [wikipedia({ language: "fr" })] });
 * ```
 */
export function wikipedia(options: WikipediaOptions = {}): Capability {
  checkRules("wikipedia()", options, RULES);
  const { language = "en", userAgent = "Loopwright (an agent library)", timeoutMs = 15_000, fetch: send } = options;

  async function query(params: Record<string, string>, signal: AbortSignal): Promise<z.output<typeof Article>[]> {
    const search = new URLSearchParams({
      action: "query",
      format: "json",
      formatversion: "2",
      prop: "extracts|info",
      inprop: "url",
      explaintext: "1",
      redirects: "1",
      ...params,
    });
    const url = `https://${language}.wikipedia.org/w/api.php?${search}`;
    const response = await (send ?? fetch)(url, { headers: { "User-Agent": userAgent }, signal }).catch((cause) => {
      signal.throwIfAborted();
      throw new Error(`Wikipedia could not be reached: ${cause?.cause?.message || cause?.message}`, { cause });
    });
    const reply = Reply.safeParse(await response.json().catch(() => undefined)).data;
    signal.throwIfAborted();
    if (!response.ok) throw new Error(`Wikipedia answered with HTTP ${response.status}.`);
    if (!reply) throw new Error("The answer from Wikipedia was not its API's JSON.");
    if ("error" in reply) throw new Error(`Wikipedia refused the request: ${reply.error.info}`);
    return reply.query?.pages ?? [];
  }

  const search = tool({
    name: "wikipedia_search",
    description: "Search Wikipedia. Gives the title, address and opening of the five best articles.",
    input: z.strictObject({ query: z.string().trim().min(1).max(300).describe("A few keywords.") }),
    timeoutMs,
    run: async (args, { signal }) => {
      const params = { generator: "search", gsrsearch: args.query, gsrlimit: "5", exintro: "1", exchars: "600" };
      const found = (await query(params, signal)).sort((a, b) => a.index - b.index);
      if (found.length === 0) return `No article matches ${JSON.stringify(args.query)}. Try fewer or other words.`;
      return found.map(({ title, fullurl, extract }) => ({ title, url: fullurl ?? "", summary: extract ?? "" }));
    },
  });
  const read = tool({
    name: "wikipedia_read",
    description: "Read a Wikipedia article as plain text. A long one comes in parts.",
    input: z.strictObject({ title: z.string().trim().min(1).max(255).describe("Its exact title."), offset: Offset }),
    timeoutMs,
    run: async ({ title, offset }, { signal }) => {
      // The API would read such a character as the start of a second title.
      const [article] = /[|\p{Cc}]/u.test(title) ? [] : await query({ titles: title }, signal);
      if (article?.extract === undefined) {
        throw new Error(`No article has the title ${JSON.stringify(title)}. Use wikipedia_search to find it.`);
      }
      return `${article.title}\n${article.fullurl ?? ""}\n\n${page(article.extract, offset)}`;
    },
  });
  return {
    id: "wikipedia",
    instructions: "Look facts up on Wikipedia rather than guess, and give the address of each article that you use.",
    tools: [search, read],
  };
}
