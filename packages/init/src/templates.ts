// The starting points for a new project. To add one, add a row: its code is the folder of the same name in examples/.

export interface Template {
  readonly description: string;
  /** What `npm start` runs in the new project. */
  readonly start: string;
  /** What it needs besides Loopwright, zod and the test tools. Each version is the one in Loopwright's package.json. */
  readonly packages: readonly string[];
}

/** The templates that `createProject` takes, by name. */
export const templates = {
  blog: {
    description: "plans, writes and reviews a post, on a local model",
    start: 'loopwright run flow.ts --stream --set topic="tide pools"',
    packages: ["node-llama-cpp"],
  },
  invoices: {
    description: "turns a folder of invoices into a cited sheet, on a local model whose first use downloads 6.2 GB",
    start: "loopwright batch flow.ts inbox -o out/lines.xlsx --rows invoice.lines --cite",
    packages: ["node-llama-cpp", "tesseract.js", "@tesseract.js-data/eng"],
  },
  tickets: {
    description: "sorts tickets with a promised accuracy, and learns from reviews. It needs no chat model",
    start: "loopwright batch flow.ts tickets.csv -o out/sorted.xlsx",
    packages: ["node-llama-cpp"],
  },
  support: {
    description:
      "serves a web chat that answers from help pages and remembers, on a local model whose first use downloads 5.1 GB",
    start: "jiti start.ts",
    packages: [
      "node-llama-cpp",
      "@ai-sdk/react",
      "@hono/node-server",
      "@types/react",
      "@types/react-dom",
      "ai",
      "esbuild",
      "hono",
      "jiti",
      "react",
      "react-dom",
    ],
  },
} as const satisfies Record<string, Template>;

export type TemplateName = keyof typeof templates;
