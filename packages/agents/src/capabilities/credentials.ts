// Which files `filesystem` takes to hold credentials.

const FOLDERS = [
  ".ssh",
  ".gnupg",
  ".aws",
  ".azure",
  ".kube",
  ".docker",
  ".password-store",
  "gcloud/legacy_credentials",
];

const FILES = [
  /^\.env(?:rc|[._~-].*)?$|\.env$|^\.dev\.vars$/,
  /^[._]netrc$|^\.(?:npmrc|yarnrc\.yml|pypirc|pgpass|my\.cnf|git-credentials|htpasswd|s3cfg|vault-token)$/,
  /^\.?(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|ini|db))?$/,
  /^(?:client_secret|service[-_]?account|application_default_credentials).*\.json$/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/,
  /\.(?:pem|key|p12|pfx|jks|keystore|ppk|kdbx|tfvars|tfstate)$/,
  /^\.\w+_history$|^kubeconfig$/,
  // MCP hosts keep their servers' keys in these.
  /^(?:\.?mcp|mcp_servers|mcp_config|claude_desktop_config)\.json$/,
];

/** A remote's URL may hold a token, and a process's environment holds them all. */
const PATHS = /\/\.git\/(?:.*\/)?config$|\/gh\/hosts\.yml$|^\/proc\/.*\/environ$|^\/etc\/g?shadow$/;

const TEMPLATE = /\.(?:example|sample|template|dist)$/;

/** `path` is absolute. A folder may be called "secrets"; only the well-known ones are closed as a whole. */
export function isCredentialPath(path: string, kind: "file" | "folder"): boolean {
  // Windows and macOS ignore case, and Windows also ignores a stream's name and dots or spaces at the end.
  const names = path
    .toLowerCase()
    .split(/[\\/]/)
    .map((name) => (name.split(":")[0] as string).replace(/(?<![. ])[. ]+$/, ""));
  const plain = names.join("/");
  if (FOLDERS.some((folder) => `${plain}/`.includes(`/${folder}/`))) return true;
  if (kind === "folder") return false;
  const name = (names.at(-1) as string).replace(/(?:\.(?:bak|backup|old|orig)|~)$/, "");
  return PATHS.test(plain) || (!TEMPLATE.test(name) && FILES.some((pattern) => pattern.test(name)));
}

/** A key's header and the start of its body, so that code which only names the header is still readable. */
export function holdsPrivateKey(text: string): boolean {
  return /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){1,40}(?:Proc-Type|[A-Za-z\d+/]{40})/.test(
    text,
  );
}
