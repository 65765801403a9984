import type { Page } from "../views.ts";

export function pageOf<T>(all: readonly T[], offset: number, size = 20): Page<T> {
  return { items: all.slice(offset, offset + size), total: all.length, size };
}
