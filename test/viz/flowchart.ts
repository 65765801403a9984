import { JSDOM } from "jsdom";

const { window } = new JSDOM("");
Object.assign(globalThis, { window, document: window.document });
const { default: mermaid } = await import("mermaid");

/** Mermaid holds an entity such as "#34;" in this form until it draws. */
const decode = (text: string) => text.replace(/ﬂ°°(\d+)¶ß/g, (_, code) => String.fromCodePoint(Number(code)));

/** What Mermaid's own parser makes of a flowchart. */
export async function parse(text: string) {
  await mermaid.parse(text);
  const { db } = await mermaid.mermaidAPI.getDiagramFromText(text);
  const { nodes, edges: links } = db.getData();
  const edges = links.filter((link) => link.thickness !== "invisible");
  const labels = new Map(nodes.map((node) => [node.id, decode(node.label)]));
  const arrow = (edge) => `${labels.get(edge.start)} -> ${labels.get(edge.end)}`.replace(/<br>.*/, "");
  return {
    labels: [...labels.values()],
    arrows: edges.map((edge) => arrow(edge) + (edge.label ? `: ${decode(edge.label)}` : "")),
    marked: edges.filter((edge) => edge.style?.some((style) => style.includes("stroke-width"))).map(arrow),
    withClass: (name) => nodes.filter((node) => node.cssClasses.includes(name)).map((node) => labels.get(node.id)),
    inside: (label) => nodes.filter((node) => labels.get(node.parentId) === label).map((node) => labels.get(node.id)),
  };
}
