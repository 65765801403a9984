// Keeps the values of secret environment variables out of what tools hand back.

/** Words that mark a secret wherever they end a word of the name: PGPASSWORD, GITHUB_TOKEN, npm_config__authToken. */
const SECRET_ENDING = /(?:SECRETS?|TOKEN|PASSW(?:OR)?D|PASSPHRASE|CREDENTIALS?|(?:API|ACCESS|PRIVATE|SECRET)KEY)$/;
/** Words that mark one only when they stand alone, unlike in MONKEY, PATH or AUTHOR. */
const SECRET_WORDS = new Set([
  "KEY",
  "KEYS",
  "PASS",
  "PAT",
  "AUTH",
  "AUTHORIZATION",
  "COOKIE",
  "DSN",
  "JWT",
  "WEBHOOK",
]);
/** A name that ends so says where a secret is, or what kind. */
const ABOUT_A_SECRET = new Set(["FILE", "PATH", "DIR", "SOCK", "TYPE", "METHOD", "MODE", "NAME"]);

/** A shorter value, such as "true" or "1", would be found in ordinary text. */
const SHORTEST = 6;

/** Whether an environment variable of this name is taken to hold a secret. */
export function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .toUpperCase()
    .split(/[^A-Z]+/)
    .filter(Boolean);
  if (ABOUT_A_SECRET.has(words.at(-1) ?? "")) return false;
  // PWD and OLDPWD are folders; MYSQL_PWD is not.
  if (words.length > 1 && words.at(-1) === "PWD") return true;
  return words.some((word) => SECRET_WORDS.has(word) || SECRET_ENDING.test(word));
}

/** `cut` names the side at which the text was clipped. Part of a secret that lay across the cut is dropped. */
export type Redact = (text: string, cut?: "start" | "end") => string;

/** Gives a function that replaces each secret of the environment, as it is now, with `[redacted NAME]`. */
export function redactor(env: Readonly<Record<string, string | undefined>> = process.env): Redact {
  const names = new Map<string, string>();
  for (const [name, value = ""] of Object.entries(env)) {
    const secret = isSecretName(name) ? value.trim() : passwordInUrl(value);
    if (secret === undefined || secret.length < SHORTEST) continue;
    for (const form of spellings(secret)) names.set(form, name);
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

/** The password of a value such as DATABASE_URL's, whose name gives nothing away. */
export function passwordInUrl(value: string): string | undefined {
  return /^[a-z][a-z\d+.-]*:\/\/[^\s/:]*:([^\s/]+)@/i.exec(value)?.[1];
}
