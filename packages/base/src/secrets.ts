// Tells which environment variables hold secrets, and replaces those values in a text.

const words = (list: string) => new Set(list.split(" "));

/** Marks a secret wherever it ends a word of the name: PGPASSWORD, GITHUB_TOKEN, npm_config__authToken. */
const SURE_WORD = /(?:SECRETS?|TOKEN|PASSW(?:OR)?D|PASSPHRASE|CREDENTIALS?|(?:API|ACCESS|PRIVATE|SECRET)KEYS?)$/;
/** These mark one at the end of a name (STRIPE_KEY), but often only name a topic before that (KEY_VAULT_REGION). */
const LIKELY_WORDS = words("KEY KEYS PASS PAT AUTH AUTHORIZATION COOKIE DSN JWT WEBHOOK");
/** Endings that say which one of several secrets this is: STRIPE_KEY_LIVE. */
const VARIANTS = words(
  "PROD PRODUCTION LIVE DEV DEVELOPMENT TEST STAGING LOCAL OLD NEW PRIMARY SECONDARY VALUE BASE B HEX V",
);
/** Endings that say where a secret is, or what kind. */
const ABOUT_A_SECRET = words("FILE PATH DIR SOCK TYPE METHOD MODE NAME");
/** Endings of settings: TOKEN_TTL_MS, PASSWORD_MIN_LENGTH. */
const SETTINGS = words(
  "TTL MS S SEC SECS SECONDS MINUTES HOURS DAYS TIMEOUT INTERVAL EXPIRY EXPIRES EXPIRATION IN LIFETIME DURATION AGE " +
    "LENGTH SIZE LIMIT MAX MIN COUNT BUDGET ROUNDS ITERATIONS PREFIX SUFFIX NAMESPACE HEADER FIELD PARAM FORMAT " +
    "ENCODING ALGORITHM ALG ISSUER AUDIENCE SCOPE SCOPES PROVIDER BACKEND STORE STORAGE STRATEGY POLICY DOMAIN HOST " +
    "PORT REGION URL URI ENDPOINT TABLE BUCKET VERSION ENABLED DISABLED REQUIRED SYMBOL",
);
/** Before KEY, these mean a key that is no secret. */
const OTHER_KEYS = words(
  "CACHE SORT PARTITION RANGE ROUTING SHARD FOREIGN PRIMARY INDEX OBJECT PROJECT LOCK QUEUE IDEMPOTENCY PUBLIC",
);

/** A shorter value, such as "true" or "1", would be found in ordinary text. */
const SHORTEST = 6;

/** Whether a variable of this name holds a secret. "maybe" leaves that to the look of its value. */
function judgeName(name: string): "yes" | "maybe" | "no" {
  const parts = name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .toUpperCase()
    .replace(/(API|ACCESS|PRIVATE|SECRET|ENCRYPTION|SIGNING|MASTER)[^A-Z]+KEY(S?)(?![A-Z])/g, "APIKEY$2")
    .split(/[^A-Z]+/)
    .filter(Boolean);
  const last = parts.at(-1) ?? "";
  if (ABOUT_A_SECRET.has(last)) return "no";
  // PWD and OLDPWD are folders; MYSQL_PWD is not.
  if (parts.length > 1 && last === "PWD") return "yes";
  // Whoever has a webhook's URL can post to it.
  if (parts.includes("WEBHOOK") && (last === "URL" || last === "URI")) return "yes";
  const isSure = (word: string, index: number) =>
    SURE_WORD.test(word) || (index > 0 && /^(?:PASS|PAT|DSN)$/.test(word));
  if (parts.some(isSure)) return SETTINGS.has(last) ? "maybe" : "yes";
  if (!parts.some((word) => LIKELY_WORDS.has(word))) return "no";
  // In SESSION_KEY_BACKUP the ending says which key it is, and in SESSION_KEY_PREFIX that it is none.
  const keyAt = parts.indexOf("KEY");
  if (keyAt > 0 && !OTHER_KEYS.has(parts[keyAt - 1] ?? "") && !SETTINGS.has(last)) return "yes";
  const [subject = "", before = ""] = parts
    .filter((word, index) => index < parts.length - 1 || !VARIANTS.has(word))
    .reverse();
  return LIKELY_WORDS.has(subject) && !(subject.startsWith("KEY") && OTHER_KEYS.has(before)) ? "yes" : "maybe";
}

/** Whether a field or a header of this name surely holds a secret. A bare "key" more often names an entry. */
export const isSecretName = (name: string) => !/^keys?$/i.test(name) && judgeName(name) === "yes";

/** Whether the value is an HTTP credential, or has a stretch of letters and digits that is unlike a word or a number. */
function looksGenerated(value: string): boolean {
  if (/^(?:Bearer|Basic|Token) \S/i.test(value) || /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value))
    return true;
  const changes = (stretch: string) => stretch.match(/[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z]/g)?.length ?? 0;
  return (value.match(/[A-Za-z\d]{12,}/g) ?? []).some((stretch) => changes(stretch) >= 3);
}

/** The secret that an environment variable holds: its whole value, or the password in a URL. */
export function secretIn(name: string, value: string): string | undefined {
  const verdict = judgeName(name);
  const whole = value.trim();
  const isSecret = verdict === "yes" || (verdict === "maybe" && looksGenerated(whole));
  return isSecret ? whole : /^[a-z][a-z\d+.-]*:\/\/[^\s/:]*:([^\s/]+)@/i.exec(value)?.[1];
}

/** `cut` names the side at which the text was clipped. Part of a secret that lay across the cut is dropped. */
export type Redact = (text: string, cut?: "start" | "end") => string;

/** Every tool result is redacted, and the environment seldom changes in between. */
let latest: { snapshot: string; redact: Redact } | undefined;

type Variable = readonly [name: string, value: string];

/**
 * Gives a function that replaces each secret of the environment, as it is now, with `[redacted NAME]`. `known` are more
 * secrets, and `more` are more variables.
 */
export function redactor(
  env: Readonly<Record<string, string | undefined>> = process.env,
  known: readonly string[] = [],
  more: readonly Variable[] = [],
): Redact {
  const variables = [...Object.keys(env).map((name) => [name, env[name] ?? ""] as const), ...more];
  const snapshot = [...known, ...variables].join("\0");
  if (latest?.snapshot !== snapshot) latest = { snapshot, redact: buildRedactor(known, variables) };
  return latest.redact;
}

function buildRedactor(known: readonly string[], variables: readonly Variable[]): Redact {
  const secrets = [
    ...known.map((secret) => ["key", secret] as const),
    ...variables.map(([name, value]) => [name, secretIn(name, value)] as const),
  ];
  const names = new Map<string, string>();
  for (const [name, secret = ""] of secrets) {
    if (secret.length >= SHORTEST) for (const form of spellings(secret)) names.set(form, name);
  }
  if (names.size === 0) return (text) => text;
  // Longest first, so that a secret that begins with another goes whole.
  const forms = [...names.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(forms.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
  return (text, cut) => {
    const redacted = text.replace(pattern, (found) => `[redacted ${names.get(found)}]`);
    if (!cut) return redacted;
    const part = Math.max(...forms.map((form) => (cut === "end" ? overlap(redacted, form) : overlap(form, redacted))));
    return cut === "end" ? redacted.slice(0, redacted.length - part) : redacted.slice(part);
  };
}

/** How many characters both end `first` and begin `second`. A few are chance, and give nothing away. */
function overlap(first: string, second: string): number {
  for (let length = Math.min(first.length, second.length); length > 3; length--) {
    if (first.endsWith(second.slice(0, length))) return length;
  }
  return 0;
}

/** The first `[redacted NAME]` in the text that stands for a variable of this process. */
export function placeholderIn(text: string): string | undefined {
  const found = [...text.matchAll(/\[redacted ([^\s\]]{1,200})\]/g)];
  return found.find(([, name = ""]) => Object.hasOwn(process.env, name))?.[0];
}

/** As it is, inside JSON text, and in the two encodings of a URL. */
function spellings(secret: string): string[] {
  const query = new URLSearchParams({ secret });
  const inUrl = [query.toString().slice("secret=".length), encodeURIComponent(query.get("secret") ?? "")];
  return [secret, JSON.stringify(secret).slice(1, -1), ...inUrl];
}
