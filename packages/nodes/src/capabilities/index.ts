export { type FilesystemOptions, filesystem } from "./filesystem.ts";
export { type ShellOptions, shell } from "./shell.ts";
export { type WikipediaOptions, wikipedia } from "./wikipedia.ts";
