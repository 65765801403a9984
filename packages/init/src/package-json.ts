// A new project's package.json.
import type { Manifest } from "./own-package.ts";
import type { Template } from "./templates.ts";

const TEST_TOOLS = ["@types/node", "typescript", "vitest"];

/** node-llama-cpp would install these, 600 MB in all, on any x64 machine. */
const GPU_BINARIES = ["linux", "win"].flatMap((os) =>
  ["cuda", "cuda-ext", "vulkan"].map((gpu) => `@node-llama-cpp/${os}-x64-${gpu}`),
);

export function packageJson(folderName: string, template: Template, tarball: string, own: Manifest): string {
  const versionOf = (name: string) => own.devDependencies[name] ?? own.peerDependencies[name] ?? own.dependencies[name];
  const versionsOf = (names: readonly string[]) => Object.fromEntries(names.map((name) => [name, versionOf(name)]));
  // npm cannot leave out one optional package. But it skips one that is for another processor, so each is mapped to that.
  const skipped = `npm:@node-llama-cpp/linux-riscv64@${versionOf("node-llama-cpp")}`;
  const manifest = {
    name:
      folderName
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.join("-") ?? "app",
    private: true,
    type: "module",
    scripts: { start: template.start, test: "vitest run", typecheck: "tsc" },
    dependencies: { loopwright: `file:${tarball}`, ...versionsOf([...template.packages, "zod"]) },
    devDependencies: versionsOf(TEST_TOOLS),
    ...(template.packages.includes("node-llama-cpp") && {
      overrides: Object.fromEntries(GPU_BINARIES.map((name) => [name, skipped])),
    }),
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}
