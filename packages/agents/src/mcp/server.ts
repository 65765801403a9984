// One configured server: opening a session with it, opening another when that one is lost, and saying what went wrong.

import { clip, type Redact, redactError } from "@loopwright/base";
import {
  Client,
  type Tool as ListedTool,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
  UnsupportedProtocolVersionError,
  type VersionNegotiationOptions,
} from "@modelcontextprotocol/client";
import { atMost } from "../capabilities/process-tree.ts";
import type { ServerSpec } from "./config/types.ts";
import { waitingOutBusy } from "./http.ts";
import { InputRouter } from "./input-router.ts";
import { loginRequired } from "./login-required.ts";
import { isRefusal, type SignedIn, signedIn } from "./oauth/tokens.ts";
import { type Listed, repairMessages } from "./repair.ts";
import { redactMessages, redactorFor } from "./secrets.ts";
import { ProgramTransport } from "./stdio.ts";

export interface Session {
  readonly client: Client;
  readonly transport: Transport;
  readonly inputRouter: InputRouter;
  listed: readonly Listed[];
}

/** An old stdio server may ignore the question of which revision it speaks, so that is not awaited for long. */
const PROBE_MS = 2000;
const MAX_PAGES = 1000;

export class Server {
  readonly label: string;
  /** Takes this server's tokens, and the secrets that the config gave it, out of what it sends back. */
  readonly redact: Redact;
  readonly #signedIn: SignedIn | undefined;
  #current: Promise<Session> | undefined;
  /** Every session that may still hold a process or a socket. */
  readonly #open = new Set<Session>();
  readonly #lost = new WeakSet<Session>();
  #closing: Promise<unknown> | undefined;
  #cancelConnect: ((reason: Error) => void) | undefined;

  constructor(
    readonly spec: ServerSpec,
    private readonly send: typeof fetch,
  ) {
    this.label = `MCP server ${JSON.stringify(spec.name)}`;
    const { target, timeoutMs } = spec;
    this.#signedIn = target.type !== "stdio" && target.auth ? signedIn(target.url, send, timeoutMs) : undefined;
    const hideGiven = redactorFor(target);
    this.redact = (text, cut) => hideGiven(this.#signedIn?.redact(text) ?? text, cut);
  }

  /** `listed` has every tool that the server named, and `tools` those that are well formed. */
  async start(): Promise<{ tools: ListedTool[]; listed: readonly Listed[]; instructions: string | undefined }> {
    const session = await this.session();
    try {
      const { tools } = await session.client.listTools(undefined, { timeout: this.spec.timeoutMs });
      return { tools, listed: session.listed, instructions: session.client.getInstructions() };
    } catch (error) {
      throw this.explain("could not list its tools", error, session);
    }
  }

  async session(): Promise<Session> {
    if (this.#closing) throw new Error(`${this.label} has been closed.`);
    this.#current ??= this.#connect().catch((error) => {
      this.#current = undefined;
      throw error;
    });
    const attempt = this.#current;
    const session = await attempt;
    if (this.#open.has(session) && !this.#lost.has(session)) return session;
    if (this.#current === attempt) this.#current = undefined;
    return this.session();
  }

  /** The server has forgotten this session. It stays open, so that its other calls can learn that for themselves. */
  markLost(session: Session): void {
    this.#lost.add(session);
  }

  close(): Promise<unknown> {
    this.#cancelConnect?.(new Error("Closed."));
    this.#closing ??= Promise.all([...this.#open].map((session) => this.#end(session)));
    return this.#closing;
  }

  async #end(session: Session): Promise<void> {
    const { transport } = session;
    if (transport instanceof StreamableHTTPClientTransport) {
      // This only frees the server's memory. It may have gone already.
      await atMost(2000, transport.terminateSession()).catch(() => {});
    }
    await transport.close();
    this.#open.delete(session);
  }

  async #connect(): Promise<Session> {
    const { target, timeoutMs } = this.spec;
    if (target.type !== "stdio") return this.#tryToConnect({ mode: target.type === "sse" ? "legacy" : "auto" });
    try {
      return await this.#tryToConnect({ mode: "auto", probe: { timeoutMs: Math.min(PROBE_MS, timeoutMs) } });
    } catch (error) {
      const { cause } = error as Error;
      // A new server that was slow to start was taken for an old one.
      if (cause instanceof UnsupportedProtocolVersionError) return this.#tryToConnect({ mode: "auto" });
      // Some old servers exit on any request that comes before their handshake.
      if (cause instanceof SdkError && !isTimeout(cause)) return this.#tryToConnect({ mode: "legacy" });
      throw error;
    }
  }

  async #tryToConnect(versionNegotiation: VersionNegotiationOptions): Promise<Session> {
    if (this.#closing) throw new Error(`${this.label} has been closed.`);
    const client = new Client(
      { name: "loopwright", version: "1" },
      {
        capabilities: { elicitation: { form: {}, url: {} } },
        versionNegotiation,
        listMaxPages: MAX_PAGES,
        // The client would otherwise write to the console, and stdout is not ours.
        logger: {},
      },
    );
    const session: Session = {
      client,
      transport: transportFor(this.spec, this.#signedIn?.fetch ?? this.send),
      inputRouter: new InputRouter(),
      listed: [],
    };
    client.setRequestHandler("elicitation/create", ({ params }) => session.inputRouter.route(params));
    client.onclose = () => this.#open.delete(session);
    this.#open.add(session);

    // The client neither times nor interrupts the opening of an SSE stream.
    const { target, timeoutMs } = this.spec;
    const cancelled = new Promise<never>((_, reject) => {
      this.#cancelConnect = reject;
    });
    const late = () => this.#cancelConnect?.(new SdkError(SdkErrorCode.RequestTimeout, "Timed out."));
    const timer = target.type === "sse" ? setTimeout(late, timeoutMs) : undefined;
    try {
      await Promise.race([client.connect(session.transport, { timeout: timeoutMs }), cancelled]);
      session.listed = repairMessages(session.transport);
      if (this.#signedIn) redactMessages(session.transport, this.#signedIn.redact);
      return session;
    } catch (error) {
      await this.#end(session);
      throw this.explain("failed to start", error, session);
    } finally {
      clearTimeout(timer);
    }
  }

  explain(what: string, cause: unknown, { transport }: Session): Error {
    const { target } = this.spec;
    if (target.type !== "stdio" && target.auth) {
      if (isRefusal(cause)) return loginRequired(this.spec, target, this.redact);
      // It may quote a reply that quotes the token.
      redactError(cause);
    }
    const program = transport instanceof ProgramTransport ? transport : undefined;
    const lost = !(cause instanceof Error) || cause instanceof SdkError;
    const stderr = lost ? program?.endOfStderr(this.redact) : undefined;
    const reason = this.#closing ? "It has been closed." : (lost && program?.ending) || reasonFor(cause, this.spec);
    const ending = stderr ? ` Its stderr ends:\n${stderr}` : "";
    return new Error(`${this.label} ${what}. ${clip(this.redact(reason), 2000)}${ending}`, { cause });
  }
}

function transportFor({ target, timeoutMs }: ServerSpec, send: typeof fetch): Transport {
  if (target.type === "stdio") return new ProgramTransport(target);
  const Kind = target.type === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Kind(target.url, { requestInit: { headers: target.headers }, fetch: waitingOutBusy(send, timeoutMs) });
}

function isTimeout(error: unknown): boolean {
  return error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
}

function reasonFor(error: unknown, { target, timeoutMs }: ServerSpec): string {
  if (isTimeout(error)) return `It was silent for ${timeoutMs} ms. If it needs longer, raise its "timeoutMs".`;
  let root = error as NodeJS.ErrnoException;
  for (let depth = 0; depth < 5 && root?.cause instanceof Error; depth++) root = root.cause;

  if (target.type === "stdio") {
    if (root?.code !== "ENOENT") return String(root?.message);
    const [program, ...rest] = target.command.split(" ");
    if (rest.length > 0) return `Its "command" (${program} …) is not a program. Put any arguments in "args".`;
    return `There is no program ${JSON.stringify(program)}. Install it, or give its full path.`;
  }
  // A URL's path and query can hold a key.
  const { origin } = target.url;
  if (root !== error && typeof root.code === "string" && !(root instanceof SdkError)) {
    return `The connection to ${origin} failed: ${root.message || root.code}.`;
  }
  if (!(error instanceof SdkHttpError)) return String(root?.message);
  const { status } = error.data;
  const answer = `${origin} answered with HTTP ${status}.`;
  if ((status === 401 || status === 403) && !target.auth) {
    return `${answer} Check the key in "headers", or sign in with "auth": "oauth".`;
  }
  if (status === 404 || status === 405) return `${answer} Check the URL's path; an SSE server needs "type": "sse".`;
  return `${answer} ${error.message}`;
}
