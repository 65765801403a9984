export { runProgram } from "./program.ts";
export { createTerminal } from "./terminal.ts";
