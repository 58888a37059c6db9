import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { assertFlawless } from "./stage/flaws.js";
import { setStage } from "./stage/index.js";
import { signInStaff } from "./stage/staff.js";

describe("the overview, reports and health", () => {
  const stage = setStage();

  it("follow a launch from its first steps, without being reloaded", async (t) => {
    const [page, list] = [await stage.page(t), await stage.seatline.list()];
    await signInStaff(page, stage.seatline);
    await page.goto(`${stage.seatline.url}/staff/lists/${list.slug}`);
    await page.getByRole("heading", { name: "Nobody is on this list yet" }).waitFor();
    await assertFlawless(page);

    await list.crowd(5);
    const ana = await list.add("ana", { source: "newsletter" });
    await page.reload();
    await list.invite(ana);

    await page.locator("#funnel li", { hasText: /Invited\s+16.7% 1/ }).waitFor();
    await page.getByText("Show the numbers").first().click();
    await assertFlawless(page);

    await page.getByRole("link", { name: "All sources" }).click();
    await page.getByLabel("Chart").selectOption("Expedited");
    await page.getByRole("button", { name: "Show" }).click();
    assert.match(await page.locator(".bars li").first().innerText(), /newsletter\s+1/);
    await assertFlawless(page);
  });

  it("say plainly that there is no backup", async (t) => {
    const page = await stage.page(t);
    await signInStaff(page, stage.seatline);

    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByRole("link", { name: "Health" }).click();

    await page.getByText("No backup has been taken").waitFor();
    await assertFlawless(page);
  });
});
