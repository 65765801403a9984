// What users import from "loopwright/documents".
export { type Document, type DocumentOptions, openDocument, readDocument } from "@loopwright/documents";
