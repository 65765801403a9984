// Fills in the variables that MCP hosts allow in a config's text.
import { homedir } from "node:os";
import { sep } from "node:path";

/** Some hosts fill in a value such as "$TOKEN" and others pass it on, so neither reading is safe. */
const UNBRACED = /^(?:Bearer )?(?:\$([A-Z_][A-Z\d_]*)|%([A-Z_][A-Z\d_]*)%)$/;

/** Throws words that complete a sentence which starts with the field's name. */
export function expand(text: string, workspace: string): string {
  const [, unix, windows] = UNBRACED.exec(text) ?? [];
  const unbraced = unix ?? windows;
  if (unbraced) throw new TypeError(`seems to name a variable. Write it as \${${unbraced}}`);

  return text.replace(/\$\$\{|\$\{([^}]*)(\}?)/g, (_, inside: string | undefined, closing: string) => {
    if (inside === undefined) return "${";
    if (!closing) throw new TypeError(`has a "\${" that is never closed. For those characters as text, write "$\${"`);
    return lookUp(inside, workspace);
  });
}

function lookUp(inside: string, workspace: string): string {
  if (inside === "workspaceFolder") return workspace;
  if (inside === "userHome") return homedir();
  if (inside === "pathSeparator" || inside === "/") return sep;

  const [, name, fallback] = /^(?:env:)?([A-Za-z_]\w*)(?::-([^{]*))?$/.exec(inside) ?? [];
  if (name === undefined) {
    throw new TypeError(
      `uses \${${inside.slice(0, 80)}}, which cannot be filled in here. Put the value in an environment variable and write \${NAME}`,
    );
  }
  const value = Object.hasOwn(process.env, name) ? process.env[name] : undefined;
  if (fallback !== undefined) return value || fallback;
  if (value !== undefined) return value;
  throw new TypeError(`uses the environment variable ${name}, which is not set. Set it, or write \${${name}:-default}`);
}
