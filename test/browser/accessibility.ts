import axe from "axe-core";
import { expect } from "vitest";

/** Fails if the page, as it stands, breaks one of axe's rules: those of WCAG 2 at level AA, and its best practices. */
export async function expectAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
  expect(faults).toEqual([]);
}
