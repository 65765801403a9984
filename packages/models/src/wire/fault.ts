import type { z } from "zod";

interface Facts {
  status?: number | undefined;
  code?: string | undefined;
  /** Overrides what the status suggests. */
  passing?: boolean;
  unreached?: true;
  retryAfterMs?: number | undefined;
  generation?: string | undefined;
  cause?: unknown;
}

const MAX_MESSAGE_CHARS = 1000;

/** Fields that are sent by default, and that a request can do without or spell another way. */
const NEGOTIABLE = ["stream_options", "max_tokens"];

/** The failure of one HTTP request, and what it means for the next. */
export class Fault extends Error {
  readonly status: number | undefined;
  /** The same request may work later. */
  readonly passing: boolean;
  /** The server objects to something in the request's body. */
  readonly objection: boolean;
  readonly unreached: boolean;
  readonly outOfCredit: boolean;
  readonly tooLong: boolean;
  readonly filtered: boolean;
  readonly retryAfterMs: number | undefined;
  /** What the model wrote, when the server checked it against the format and threw it out. */
  readonly rejectedAnswer: string | undefined;

  constructor(message: string, { status, code = "", passing, unreached, retryAfterMs, generation, cause }: Facts) {
    super(
      message
        .slice(0, MAX_MESSAGE_CHARS)
        .replace(/[\p{Cc}\s]+/gu, " ")
        .trim(),
      { cause },
    );
    const said = `${code} ${this.message}`;
    this.status = status;
    this.unreached = unreached ?? false;
    this.retryAfterMs = retryAfterMs;
    this.outOfCredit = status === 402 || code === "insufficient_quota" || code === "1113";
    this.tooLong = /context[ _](length|size|window)|prompt is too long/i.test(said);
    this.filtered = /^(content_filter|content_policy_violation|1301)$/.test(code);
    this.rejectedAnswer = code === "json_validate_failed" ? generation : undefined;
    const final = this.outOfCredit || this.tooLong || this.filtered;
    const badSample = code === "tool_use_failed" || code === "json_validate_failed";
    // llama.cpp and Ollama answer 500 to a schema that they cannot turn into a grammar.
    const objects =
      status === 400 || status === 422 || (status === 500 && /grammar|schema|response_format/i.test(said));
    this.objection = objects && !final && !badSample && !/api[ _]key/i.test(said);
    const busy = status === undefined || [408, 409, 429].includes(status) || (status >= 500 && status !== 501);
    // llama.cpp also answers 500 to what a model can never do, such as reading an image.
    const unable = status === 500 && /not supported/i.test(said);
    this.passing = passing ?? (!final && !unable && (busy || badSample));
  }

  /** The negotiable field of `body` that the server says it does not know. */
  namedField(body: Record<string, unknown>): string | undefined {
    if (
      !this.objection ||
      !/unsupported|not supported|unknown|unrecogni|not permitted|unexpected/i.test(this.message)
    ) {
      return undefined;
    }
    return NEGOTIABLE.find((field) => body[field] !== undefined && this.message.includes(field));
  }
}

/** Reads an error in any of the shapes that providers use: wrapped or not, a list, a bare string, a web page. */
export function toFault(body: unknown, status?: number, headers?: Headers): Fault {
  const outer: unknown = Array.isArray(body) ? body[0] : body;
  const error = field(outer, "error") ?? outer;
  const said = field(error, "message") ?? field(error, "detail") ?? error;
  const text = typeof said === "string" ? withoutMarkup(said) : JSON.stringify(said);
  // OpenRouter's own message is only "Provider returned error".
  const upstream = field(field(error, "metadata"), "raw");
  const code = field(error, "code") ?? field(error, "type");
  const inner = field(error, "status_code") ?? code;
  const generation = field(error, "failed_generation");
  const stated = typeof inner === "number" && inner >= 400 && inner < 600 ? inner : undefined;
  return new Fault(`${text || "no reason was given"}${typeof upstream === "string" ? `: ${upstream}` : ""}`, {
    status: status ?? stated ?? (field(error, "type") === "invalid_request_error" ? 400 : undefined),
    code: code === undefined ? undefined : String(code),
    generation: typeof generation === "string" ? generation : undefined,
    retryAfterMs: headers && retryAfter(headers),
  });
}

/** `data` as `schema` reads it. Anything else is not this API. */
export function expectShape<T>(schema: z.ZodType<T>, data: unknown): T {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const where = issue?.path.join(".") || "the top";
  throw new Fault(`the answer is not in OpenAI's format (at ${where}: ${issue?.message})`, { passing: false });
}

export function field(value: unknown, name: string): unknown {
  return (typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined) ?? undefined;
}

function withoutMarkup(text: string): string {
  if (!/^\s*</.test(text)) return text;
  return `a web page came back (${/<title>([^<]*)/i.exec(text)?.[1] ?? "with no title"})`;
}

function retryAfter(headers: Headers): number | undefined {
  const stated = headers.get("retry-after") ?? "";
  const readings = [
    Number(headers.get("retry-after-ms") || Number.NaN),
    Number(stated || Number.NaN) * 1000,
    Date.parse(stated) - Date.now(),
  ];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
