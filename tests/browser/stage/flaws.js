// Whether a page meets WCAG 2.2 AA and fits its screen.

import assert from "node:assert/strict";

import AxeBuilder from "@axe-core/playwright";

import { DESKTOP, PHONE } from "./chromium.js";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/**
 * @param {import("playwright-core").Page} page
 * @returns {Promise<string[]>}
 */
export async function flaws(page) {
  // Legacy mode spares a second page, which only frames need.
  const { violations, incomplete } = await new AxeBuilder({ page }).setLegacyMode().withTags(WCAG_22_AA).analyze();
  // Text whose contrast cannot be worked out has not been shown to be readable.
  const found = [...violations, ...incomplete.filter(({ id }) => id === "color-contrast")];
  const overflows = await page.evaluate(() => {
    // A ticket clips what it holds, so text that is too wide for one would not make the page scroll.
    const boxes = [document.documentElement, ...document.querySelectorAll(".stub > *, .slip > *")];
    return boxes
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map((box) => `overflow: ${box.tagName} ${box.className}`);
  });
  return [
    ...found.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    ...overflows,
  ];
}

/**
 * On a phone and a desktop, in light and dark. If SEATLINE_SCREENSHOTS names a folder, it gets a picture of each.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<void>}
 */
export async function assertFlawless(page) {
  for (const viewport of [PHONE, DESKTOP]) {
    for (const colorScheme of ["light", "dark"]) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      if (process.env.SEATLINE_SCREENSHOTS) {
        const name = [await page.title(), viewport.width, colorScheme].join(" ").replace(/\W+/g, "-");
        await page.screenshot({ path: `${process.env.SEATLINE_SCREENSHOTS}/${name}.png`, fullPage: true });
      }
      assert.deepEqual({ viewport, colorScheme, flaws: await flaws(page) }, { viewport, colorScheme, flaws: [] });
    }
  }
}
