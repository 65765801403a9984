// How often a search finds the paragraph that a question is about.
//
//   node bench/search/xquad.mjs xquad.en.json [EMBEDDING_MODEL]
//
// The files are in github.com/google-deepmind/xquad (Artetxe, Ruder and Yogatama, 2019; CC BY-SA 4.0).
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { knowledge } from "loopwright/nodes";
import { table, verdict } from "../harness.mjs";

const [file, embeddingModel] = process.argv.slice(2);
if (!file) throw new Error("Give the path of a file of XQuAD, such as xquad.en.json.");
const paragraphs = JSON.parse(readFileSync(file, "utf8")).data.flatMap((article) => article.paragraphs);
const documents = paragraphs.map(({ context }, id) => ({ id: String(id), text: context }));
const questions = paragraphs.flatMap(({ qas }, id) => qas.map(({ question }) => ({ id: String(id), question })));

async function measure(options) {
  const paragraphs = knowledge(documents, options);
  const found = { first: 0, five: 0 };
  for (const { id, question } of questions) {
    const hits = await paragraphs.search(question);
    found.first += Number(hits[0]?.id === id);
    found.five += Number(hits.some((hit) => hit.id === id));
  }
  await paragraphs.close();
  return [found.first, found.five].map((count) => (100 * count) / questions.length);
}

const words = await measure({ embeddingModel: false });
const both = await measure({ embeddingModel });
const row = (name, shares) => [name, ...shares.map((share) => `${share.toFixed(1)}%`)];
const rows = [row("Words alone", words), row(`Words and ${embeddingModel ?? "the default model"}`, both)];
console.log(table([basename(file), "First hit", "First five"], rows));
console.log(`\nMeaning does no harm: ${verdict(both[0] >= words[0] && both[1] >= words[1])}`);
if (file.endsWith(".en.json")) console.log(`At least 94% and 99%: ${verdict(both[0] >= 94 && both[1] >= 99)}`);
