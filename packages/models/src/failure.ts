// Reads the failure of one request: what the server said, and whether another request could do better.

import { field, redact } from "@loopwright/base";
import { ModelError, type ModelErrorReason } from "./error.ts";

interface FailureDetails {
  status?: number | undefined;
  /** The error's `code` and `type`. Providers differ on which of them names the cause. */
  codes?: readonly string[];
  /** Overrides what the status and the message suggest. */
  retryable?: boolean | undefined;
  reason?: ModelErrorReason | undefined;
  /** What the user can do about it, in place of the usual advice. */
  advice?: string;
  unreachable?: boolean;
  retryAfterMs?: number | undefined;
  generation?: string | undefined;
  requestId?: string | undefined;
  contextTokens?: number | undefined;
  cause?: unknown;
}

const MAX_MESSAGE_CHARS = 1000;

const QUOTA_CODES = /^(insufficient_quota|credit_balance_exhausted|\w+_(spend|usage)_limit_exceeded|billing_\w+|1113)$/;
const QUOTA_WORDS = /credit balance is too low|insufficient (balance|credits)|reached your specified .*usage limits/i;
const CONTEXT_WORDS =
  /context[ _](length|size|window|limit)|(prompt|input) is too long|maximum prompt length|model token limit|exceeds the maximum number of tokens|request too large for|maximum input length|is too large to process/i;
const KEY_WORDS = /api[ _]key (is )?(not valid|invalid|expired)|(invalid|incorrect) (x-)?api[ _-]key/i;
/** The Responses API reports these in a stream, with no status. The request itself is at fault. */
const REQUEST_CODES = /^(invalid_prompt|data_residency_mismatch|\w*image\w*)$/;

/** Where a refusal for length states how many tokens would have fitted. The first that matches is used. */
const CONTEXT_SIZES = [
  /\d(?: tokens)? > (\d+)/,
  /(\d+) maximum context length/,
  /(?:maximum prompt length|context(?:[ _](?:length|size|window))?|token limit|tokens allowed|: Limit)(?: is| of| only| holds|:)* \(?(\d[\d,]{2,})/i,
];

export class RequestFailure extends Error {
  readonly status: number | undefined;
  readonly reason: ModelErrorReason | undefined;
  readonly advice: string | undefined;
  /** The same request may work later. */
  readonly retryable: boolean;
  /** The server objects to something in the request's body. */
  readonly badRequest: boolean;
  /** The server will never take this request, though it may take another. */
  readonly rejected: boolean;
  readonly requestId: string | undefined;
  /** The size of the model's context, if a refusal for length states it. */
  readonly contextTokens: number | undefined;
  readonly unreachable: boolean;
  /** A content filter stopped it. */
  readonly filtered: boolean;
  readonly retryAfterMs: number | undefined;
  /** What the model wrote, when the server checked it against the format and threw it out. */
  readonly rejectedAnswer: string | undefined;

  constructor(message: string, details: FailureDetails = {}) {
    const { status, codes = [], cause } = details;
    // Redacted before it is cut, since half a key would not be recognised.
    const safe = redact(message.slice(0, 10 * MAX_MESSAGE_CHARS)).slice(0, MAX_MESSAGE_CHARS);
    super(safe.replace(/[\p{Cc}\s]+/gu, " ").trim(), { cause });
    const text = `${codes.join(" ")} ${this.message}`;
    const hasCode = (pattern: RegExp) => codes.some((code) => pattern.test(code));
    this.status = status;
    this.reason = details.reason ?? reasonOf(status, codes, text);
    this.advice = details.advice;
    this.requestId = details.requestId;
    this.contextTokens = this.reason === "context" ? (details.contextTokens ?? contextSizeIn(this.message)) : undefined;
    this.unreachable = details.unreachable ?? false;
    this.retryAfterMs = details.retryAfterMs;
    this.filtered = hasCode(/^(content_filter|\w*content_policy_violation|bio_policy|1301)$/);
    this.rejectedAnswer = hasCode(/^json_validate_failed$/) ? details.generation : undefined;

    const final = this.filtered || (this.reason !== undefined && this.reason !== "rate_limit");
    const badSample = hasCode(/^(tool_use_failed|json_validate_failed)$/);
    // llama.cpp and Ollama answer 500 to a schema that they cannot turn into a grammar.
    const refused =
      status === 400 || status === 422 || (status === 500 && /grammar|schema|response_format/i.test(text));
    this.badRequest = refused && !final && !badSample && !/api[ _]key/i.test(text);
    const busy = status === undefined || [408, 409, 429].includes(status) || (status >= 500 && status !== 501);
    // llama.cpp also answers 500 to what a model can never do, such as reading an image.
    const unable = status === 500 && /not supported/i.test(text);
    // OpenRouter answers 403 to a prompt that its moderation flagged, and 404 when no upstream reads a file.
    const declined = (status === 403 && !final) || (status === 404 && /\b(image|file|pdf)s?\b/i.test(text));
    this.rejected = this.badRequest || unable || declined || (!final && hasCode(REQUEST_CODES));
    this.retryable = details.retryable ?? (!final && !unable && !hasCode(REQUEST_CODES) && (busy || badSample));
  }
}

function contextSizeIn(message: string): number | undefined {
  const stated = CONTEXT_SIZES.map((pattern) => pattern.exec(message)?.[1]).find(Boolean);
  return Number(stated?.replaceAll(",", "")) || undefined;
}

/** Gives the size back, or throws once a reply has grown past what a process should hold. */
export function checkReplySize(bytes: number): number {
  if (bytes <= 64 * 1024 * 1024) return bytes;
  throw new RequestFailure("the answer is over the limit of 64 MiB. Set settings.maxTokens", { retryable: false });
}

function reasonOf(status: number | undefined, codes: readonly string[], text: string): ModelErrorReason | undefined {
  if (status === 402 || codes.some((code) => QUOTA_CODES.test(code)) || QUOTA_WORDS.test(text)) return "quota";
  if (status === 413 || codes.includes("1261") || CONTEXT_WORDS.test(text)) return "context";
  if (status === 429 || codes.some((code) => /^rate_limit_(exceeded|error)$/.test(code))) return "rate_limit";
  if (status === 401 || (status === 403 && !/moderation|flagged/i.test(text)) || KEY_WORDS.test(text)) return "auth";
  return undefined;
}

/** Reads an error in any of the shapes that providers use: wrapped or not, a list, a bare string, a web page. */
export function readFailure(body: unknown, status?: number, headers?: Headers): RequestFailure {
  const outer: unknown = Array.isArray(body) ? body[0] : body;
  const error = field(outer, "error") ?? outer;
  const given = field(error, "message") ?? field(error, "detail") ?? error;
  const text = typeof given === "string" ? withoutMarkup(given) : JSON.stringify(given);
  // OpenRouter's own message is only "Provider returned error".
  const upstream = field(field(error, "metadata"), "raw");
  const message = `${text || "no reason was given"}${typeof upstream === "string" ? `: ${upstream}` : ""}`;
  const [code, type] = [field(error, "code"), field(error, "type")];
  const inner = field(error, "status_code") ?? code;
  const generation = field(error, "failed_generation");
  const stated = typeof inner === "number" && inner >= 400 && inner < 600 ? inner : undefined;
  return new RequestFailure(message, {
    status: status ?? stated ?? (type === "invalid_request_error" ? 400 : undefined),
    codes: [code, type, field(field(error, "metadata"), "error_type")].flatMap((each) => each ?? []).map(String),
    // OpenAI and Anthropic say in this header whether another try can help.
    retryable: headers?.has("x-should-retry") ? headers.get("x-should-retry") !== "false" : undefined,
    requestId: headers?.get("x-request-id") ?? headers?.get("request-id") ?? undefined,
    contextTokens: Number(field(error, "n_ctx")) || undefined,
    generation: typeof generation === "string" ? generation : undefined,
    retryAfterMs: retryAfterMs(headers) ?? waitInBody(error, message),
  });
}

function withoutMarkup(text: string): string {
  if (!/^\s*</.test(text)) return text;
  return `a web page came back (${/<title>([^<]*)/i.exec(text)?.[1] ?? "with no title"})`;
}

/** The wait that a response asks for, in Retry-After or retry-after-ms. */
export function retryAfterMs(headers: Headers | undefined): number | undefined {
  const stated = headers?.get("retry-after") ?? "";
  const readings = [
    Number(headers?.get("retry-after-ms") || Number.NaN),
    Number(stated || Number.NaN) * 1000,
    Date.parse(stated) - Date.now(),
  ];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** Gemini states the wait as `retryDelay` among the error's details. Others write "try again in 1m2.5s". */
function waitInBody(error: unknown, message: string): number | undefined {
  const delay = [field(error, "details")].flat().find((detail) => field(detail, "retryDelay"));
  const stated =
    field(delay, "retryDelay") ?? /(?:try again|retry) (?:in|after) (\d[\d. a-z]{0,30})/i.exec(message)?.[1];
  const parts = [
    ...String(stated)
      .slice(0, 40)
      .matchAll(/(\d+(?:\.\d+)?) ?(ms|milli|s|m|h)/g),
  ];
  const unitMs = (unit = "") => ({ s: 1000, m: 60_000, h: 3_600_000 })[unit] ?? 1;
  return parts.length > 0 ? parts.reduce((sum, [, count, unit]) => sum + Number(count) * unitMs(unit), 0) : undefined;
}

/** A user's function may pass on the error of a provider's SDK. Agents and long sources act on a refusal for length. */
export function refusalForLength(error: unknown): ModelError | undefined {
  const status = field(error, "status");
  if (error instanceof ModelError || !(error instanceof Error) || (status !== 400 && status !== 413)) return undefined;
  const { reason, message, contextTokens } = readFailure(error.message, status);
  if (reason !== "context") return undefined;
  return new ModelError("provider_error", message, { reason, status, contextTokens, cause: error });
}
