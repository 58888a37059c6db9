import assert from "node:assert/strict";
import { describe, it } from "node:test";

import AxeBuilder from "@axe-core/playwright";

import { DESKTOP, PHONE, watch } from "./stage/chromium.js";
import { setStage } from "./stage/index.js";
import { SCENES } from "./stage/scenes.js";
import { until } from "./stage/until.js";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

async function flaws(page) {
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

describe("every page meets WCAG 2.2 AA and fits a phone and a desktop, in light and dark", () => {
  const stage = setStage();

  for (const [name, reach] of Object.entries(SCENES)) {
    it(name, async (t) => {
      const page = await stage.page(t);
      await reach(page, stage, t);

      for (const viewport of [PHONE, DESKTOP]) {
        for (const colorScheme of ["light", "dark"]) {
          await page.setViewportSize(viewport);
          await page.emulateMedia({ colorScheme });
          assert.deepEqual({ viewport, colorScheme, flaws: await flaws(page) }, { viewport, colorScheme, flaws: [] });
        }
      }
    });
  }

  it("and these checks do catch a page that is spoiled on purpose", async (t) => {
    const page = await stage.browser.newPage({ viewport: PHONE });
    t.after(() => page.close());
    const complaints = watch(page);
    await page.goto((await stage.seatline.list()).url);

    await page.evaluate(() => {
      document.querySelector("label").remove();
      document.querySelector("h1").style.color = "var(--accent)";
      document.querySelector("main").style.minWidth = "400px";
      document.body.setAttribute("style", "color: red");
    });

    const kinds = new Set((await flaws(page)).map((flaw) => flaw.split(":")[0]));
    assert.deepEqual(kinds, new Set(["label", "color-contrast", "overflow"]));
    await until("the inline style to be refused", () =>
      complaints.some((text) => text.includes("Content Security Policy")),
    );
  });
});
