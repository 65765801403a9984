import { type Path, showPath } from "@loopwright/base";

/** Where a value stands in an answer, as a model and a developer are told it. */
export const showPlace = (path: Readonly<Path>): string => showPath(path) || "the answer";
