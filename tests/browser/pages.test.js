import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { PHONE, watch } from "./stage/chromium.js";
import { assertFlawless, flaws } from "./stage/flaws.js";
import { setStage } from "./stage/index.js";
import { SCENES } from "./stage/scenes.js";
import { until } from "./stage/until.js";

describe("every page meets WCAG 2.2 AA and fits a phone and a desktop, in light and dark", () => {
  const stage = setStage();

  for (const [name, reach] of Object.entries(SCENES)) {
    it(name, async (t) => {
      const page = await stage.page(t);
      await reach(page, stage, t);

      await assertFlawless(page);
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
