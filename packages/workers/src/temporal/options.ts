// What a client and a worker have in common: their options, and loading Temporal's packages.
import {
  addSecret,
  checkOptions,
  checkRules,
  is,
  type Rule,
  redact,
  redactError,
  required,
  rule,
} from "@loopwright/base";
import type { Store } from "@loopwright/engine";

type Bytes = Uint8Array;

export interface ClusterOptions {
  /** The store that every client and worker shares. It is not closed for you. */
  store: Store;
  /** Temporal's `host:port`. The default is `TEMPORAL_ADDRESS` from the environment, or else "localhost:7233". */
  address?: string | undefined;
  /** The default is `TEMPORAL_NAMESPACE` from the environment, or else "default". */
  namespace?: string | undefined;
  /** The default is "loopwright". Every worker on a queue must have every workflow that is sent to it. */
  taskQueue?: string | undefined;
  /** The default is `TEMPORAL_API_KEY` from the environment. A key turns TLS on. */
  apiKey?: string | undefined;
  tls?:
    | boolean
    | { serverNameOverride?: string; serverRootCACertificate?: Bytes; clientCertPair?: { crt: Bytes; key: Bytes } }
    | undefined;
}

const NAME = rule("a name", (value) => typeof value === "string" && value !== "");
const RULES = {
  store: required(rule("a store that all machines reach: postgresStore(url)", is.store.test)),
  address: rule('a host and a port, such as "localhost:7233"', (value) => /^[^\s/@]+$/.test(String(value))),
  namespace: NAME,
  taskQueue: NAME,
  apiKey: is.anything,
  tls: is.anything,
};

export function readSettings(where: string, options: ClusterOptions, more: Record<string, Rule> = {}) {
  checkRules(where, options, { ...RULES, ...more });
  const { store, taskQueue = "loopwright", tls } = options;
  const address = options.address ?? (process.env.TEMPORAL_ADDRESS || "localhost:7233");
  const namespace = options.namespace ?? (process.env.TEMPORAL_NAMESPACE || "default");
  const apiKey = options.apiKey ?? (process.env.TEMPORAL_API_KEY || undefined);
  if (apiKey) addSecret(apiKey);
  if (typeof tls !== "boolean") {
    checkOptions(`"tls" in ${where}`, tls, ["serverNameOverride", "serverRootCACertificate", "clientCertPair"]);
  }
  return { store, namespace, taskQueue, server: { address, apiKey, tls } };
}

export type ClusterSettings = ReturnType<typeof readSettings>;

export function connectionError({ server, namespace }: ClusterSettings, cause: unknown): Error {
  const problem = `Cannot use namespace "${namespace}" of Temporal at ${server.address}: ${rootMessage(cause)}.`;
  const fix = `Check the address and the namespace. "temporal server start-dev" starts a server for development.`;
  return new Error(`${problem} ${fix}`, { cause: redactError(cause) });
}

/** The message of the innermost cause. Temporal's outer errors say only what it was doing. */
export function rootMessage(error: unknown): string {
  if (!(error instanceof Error)) return redact(String(error));
  return error.cause instanceof Error
    ? rootMessage(error.cause)
    : redact(error.message).replace(/\.?( Resolution note: )?\.?$/, "");
}

/** For an import's `catch`. */
export function explainMissingPackages(cause: NodeJS.ErrnoException): never {
  if (cause.code !== "ERR_MODULE_NOT_FOUND" && cause.code !== "MODULE_NOT_FOUND") throw cause;
  const packages = "@temporalio/client @temporalio/worker @temporalio/workflow @temporalio/activity";
  throw new Error(`A cluster needs Temporal's packages. Run: npm install ${packages}`, { cause });
}
