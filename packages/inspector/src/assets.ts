// The page's files: its own compiled modules, and preact from wherever Node finds it. Nothing comes from a network.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { Hono } from "hono";
import { deskPageStyles, styles } from "./styles/index.ts";

/** This folder lies equally deep in packages/ and in dist/, so the source too finds the compiled page. */
const compiled = new URL("../../../dist/inspector/src/page/", import.meta.url);

const libraries = new Map([
  ["preact.js", "preact"],
  ["hooks.js", "preact/hooks"],
  ["jsx-runtime.js", "preact/jsx-runtime"],
]);

const importMap = JSON.stringify({
  imports: Object.fromEntries([...libraries].map(([file, name]) => [name, `./lib/${file}`])),
});

/** Even if text did reach the page as markup, it could run nothing and fetch nothing. */
export const contentPolicy = [
  "default-src 'none'",
  `script-src 'self' 'sha256-${createHash("sha256").update(importMap).digest("base64")}'`,
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const html = (title: string, style: string, script: string) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="${style}">
<script type="importmap">${importMap}</script>
<script type="module" src="${script}"></script>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>`;

const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="#5b5bd6"/>
<path d="M23.5 17a7.5 7.5 0 1 1-2.5-6.5M22.5 6.5v5h-5" fill="none" stroke="#fff" stroke-width="2.8" stroke-linecap="round" stroke-linejoin="round"/></svg>`;

const typed = (type: string) => ({ "content-type": `${type}; charset=utf-8` });

export function assets(): Hono {
  return new Hono()
    .get("/style.css", (c) => c.body(styles, 200, typed("text/css")))
    .get("/desk.css", (c) => c.body(deskPageStyles, 200, typed("text/css")))
    .get("/icon.svg", (c) => c.body(icon, 200, typed("image/svg+xml")))
    .get("/lib/:file", async (c) => {
      const name = libraries.get(c.req.param("file"));
      if (!name) return c.notFound();
      const file = createRequire(import.meta.url).resolve(name);
      return c.body(await readFile(file, "utf8"), 200, typed("text/javascript"));
    })
    .get("/page/:file{[a-z-]+\\.js}", async (c) => {
      const code = await readFile(new URL(c.req.param("file"), compiled), "utf8").catch(() => undefined);
      return code === undefined ? c.notFound() : c.body(code, 200, typed("text/javascript"));
    })
    .get("/desk", (c) => c.html(html("Review", "desk.css", "page/desk.js")))
    .get("/", (c) => c.html(html("Loopwright inspector", "style.css", "page/main.js")));
}
