export { cutEvenly, type Passage, passagesOf } from "./passages.ts";
export { type Document, type DocumentOptions, openDocument, readDocument } from "./read/document.ts";
export { openWithPictures, type PagePicture } from "./read/pictures.ts";
export { type CellReader, cellReader, describeAlternatives, readTruth, toText } from "./tables/cells.ts";
export { readDate } from "./tables/dates.ts";
export { type Field, type Fields, fieldsOf, isGroup, missingFields, simplify } from "./tables/fields.ts";
export { filesIn, hashFile } from "./tables/folder.ts";
export { isTable, itemsOf, openTable, optionsOf, readTable, toTable, withDocumentRead } from "./tables/read.ts";
export { linesOf, openSource, wholeTextOf } from "./tables/source.ts";
export type { Cell, Item, Layout, Table, TableOptions } from "./tables/types.ts";
export {
  checkWritable,
  jsonContent,
  openScratchFile,
  outputFormatOf,
  refuseToOverwrite,
  toPlainCell,
  writeSheet,
  writeWhole,
} from "./tables/write.ts";
