import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { checkRules, is, required, rule } from "@loopwright/base";
import type { Graph } from "@loopwright/engine";
import { chromiumLaunch } from "./chromium.ts";
import { DIAGRAM_RULES, type DiagramOptions, toMermaid } from "./mermaid.ts";

export interface RenderOptions extends DiagramOptions {
  /** The file to write. It ends in .svg, .png or .pdf, or in .mmd for Mermaid's text, which needs no browser. */
  to: string;
  /** The path of Chromium or Chrome. The default is `LOOPWRIGHT_CHROMIUM`, else the first one on PATH. */
  chromium?: string | undefined;
}

const mermaidConfig = {
  theme: "base" as const,
  themeVariables: {
    fontFamily: "Helvetica, Arial, sans-serif",
    primaryColor: "#eef2ff",
    primaryBorderColor: "#6366f1",
    primaryTextColor: "#1e1b4b",
    lineColor: "#64748b",
    edgeLabelBackground: "#ffffff",
    clusterBkg: "#f8fafc",
    clusterBorder: "#cbd5e1",
    titleColor: "#334155",
  },
  themeCSS:
    ".labelBkg { background: #fff; } .edgeLabel p { padding: 0 5px; font-size: 14px; } .cluster rect { rx: 8px; fill-opacity: 0.4; }",
  flowchart: {
    useMaxWidth: false,
    diagramPadding: 16,
    nodeSpacing: 40,
    rankSpacing: 40,
    padding: 12,
    subGraphTitleMargin: { top: 6, bottom: 6 },
  },
  // Past its own limits Mermaid draws an error message in place of the diagram.
  maxTextSize: Number.MAX_SAFE_INTEGER,
  maxEdges: Number.MAX_SAFE_INTEGER,
};

const formatOf = (to: unknown) => /\.(svg|png|pdf|mmd)$/.exec(String(to).toLowerCase())?.[1];
const FILE = rule("a .svg, .png, .pdf or .mmd file", (to) => typeof to === "string" && formatOf(to) !== undefined);

/**
 * Draws the workflow to a file, making its folder if need be.
 *
 * @example
 * ```ts
 * import type { Workflow } from "loopwright";
 * import { render } from "loopwright/viz";
 *
 * const draw = (flow: Workflow) => render(flow, { to: "flow.svg" });
 * ```
 */
export async function render(workflow: { readonly graph: Graph }, options: RenderOptions): Promise<void> {
  checkRules("render()", options, { to: required(FILE), ...DIAGRAM_RULES, chromium: is.text });
  const { to, chromium, ...diagram } = options;
  const format = formatOf(to) as "svg" | "png" | "pdf" | "mmd";
  const text = toMermaid(workflow, diagram);
  const content = format === "mmd" ? text : await picture(text, format, chromium);
  await mkdir(dirname(to), { recursive: true });
  await writeFile(to, content);
}

async function picture(text: string, format: "svg" | "png" | "pdf", chromium: string | undefined) {
  const [{ renderMermaid }, puppeteer] = await Promise.all([
    import("@mermaid-js/mermaid-cli"),
    import("puppeteer"),
  ]).catch((cause) => {
    if (cause?.code !== "ERR_MODULE_NOT_FOUND") throw cause;
    // Left to itself, puppeteer downloads a browser that is never used.
    const install = "PUPPETEER_SKIP_DOWNLOAD=1 npm install --save-dev @mermaid-js/mermaid-cli@11 puppeteer@24";
    throw new Error(`A picture needs two optional packages. Install them: ${install}`, {
      cause,
    });
  });
  const browser = await puppeteer.launch(await chromiumLaunch(chromium));
  try {
    const viewport = { width: 1200, height: 800, deviceScaleFactor: 2 };
    return (await renderMermaid(browser, text, format, { mermaidConfig, viewport, pdfFit: true })).data;
  } finally {
    await browser.close();
  }
}
