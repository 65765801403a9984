// Figures, paths and values as people read them. What comes out is harmless to print.
import type { Json, Usage } from "loopwright";
import { harmless, oneLine, safeJson } from "./escape.ts";

export function figure(amount: number): string {
  return amount.toLocaleString("en-US");
}

export function count(amount: number, noun: string): string {
  return `${figure(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function ago(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return `${minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / 1440)} days`} ago`;
}

export function tokens({ totalTokens }: Usage): string {
  return totalTokens ? count(totalTokens, "token") : "";
}

/** Joins the facts that there are. */
export function facts(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** The nodes, branches and items that lead to an event. */
export function place(path: readonly string[]): string {
  return path.map((name) => oneLine(name, 80)).join(" › ");
}

export function keyPath(path: readonly (string | number)[]): string {
  const parts = path.map((key, index) => (typeof key === "number" ? `[${key}]` : index > 0 ? `.${key}` : key));
  return oneLine(parts.join(""), 200);
}

export function indent(text: string, by = "  "): string {
  return text.replace(/^(?=.)/gm, by);
}

/** A value laid out for reading, with its line breaks and without its quotes. */
export function readable(value: Json | undefined): string {
  if (typeof value === "string" && value.trim() !== "") return harmless(value).trimEnd();
  if (!isFilled(value)) return safeJson(value);
  if (Array.isArray(value)) return value.map((item) => `- ${readable(item).replace(/\n(?=.)/g, "\n  ")}`).join("\n");
  const entries = Object.entries(value).map(([key, item]) => {
    const text = readable(item);
    return isFilled(item) || text.includes("\n") ? `${oneLine(key)}:\n${indent(text)}` : `${oneLine(key)}: ${text}`;
  });
  return entries.join("\n");
}

function isFilled(value: Json | undefined): value is Extract<Json, object> {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}
