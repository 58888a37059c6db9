import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, it } from "node:test";

import { DESKTOP } from "./stage/chromium.js";
import { assertFlawless } from "./stage/flaws.js";
import { press, sees } from "./stage/guest.js";
import { setStage } from "./stage/index.js";
import { locate } from "./stage/program.js";
import { signInStaff } from "./stage/staff.js";

describe("a draw", () => {
  const stage = setStage();

  it("is made in the console, and checked from its public page", async (t) => {
    const list = await stage.seatline.list({ name: "Harbour School", preset: "admissions" });
    await list.post("pools", { code: "y7", title: "Year 7", capacity: 1 });
    await list.add("ana", { name: "Ana Okafor", tier: -1 });
    const ben = await list.add("ben", { name: "Ben Weiss", weight: 2 });
    const [staff, guest] = [await stage.page(t, { viewport: DESKTOP }), await stage.page(t)];
    await signInStaff(staff, stage.seatline);
    await staff.goto(`${stage.seatline.url}/staff/lists/${list.slug}/draw`);
    await assertFlawless(staff);

    await staff.getByLabel("Public value to mix in").fill("Saturday's six lottery numbers, lowest first");
    await press(staff, "Commit to the draw");
    await press(staff, "Close entries");
    await sees(staff, "Close with 2 entrants?");
    await assertFlawless(staff);
    await press(staff, "Close entries");
    await guest.goto(ben.status_url);
    await sees(guest, "Waiting for the draw");
    await assertFlawless(guest);
    await press(guest, "How to check the draw");
    const [commitment, digest] = await guest.locator("code").allTextContents();

    await press(staff, "Run the draw");
    await staff.getByLabel("Public value").fill("4 8 15 16 23 42");
    await press(staff, "Run the draw");
    await assertFlawless(staff);
    await press(staff, "See the result");
    assert.match(await staff.getByRole("row", { name: /Ana Okafor/ }).textContent(), /Year 7/);
    await assertFlawless(staff);

    await guest.reload();
    await assertFlawless(guest);
    const [record] = await Promise.all([guest.waitForEvent("download"), guest.getByText("Download the record").click()]);
    const verify = ["draw", "verify", await record.path(), `--commitment=${commitment}`, `--digest=${digest}`];
    assert.match(execFileSync(locate("SEATLINE_BINARY"), verify, { env: {}, encoding: "utf8" }), /^The record holds/);
    await guest.goto(ben.status_url);
    await sees(guest, `You drew number ${(await list.entry("ben")).tie_breaker}.`);
  });

  it("is made as a window opens, for a student who entered their cart and a registrar who watches", async (t) => {
    const term = await stage.seatline.list({ name: "Spring term", preset: "term", opens_at: "2099-01-01T09:00:00Z" });
    const meetings = [{ days: ["mon", "wed"], start: "10:00", end: "10:50" }];
    await term.post("pools", { code: "101", course: "ART 1", title: "Drawing", capacity: 1, credits: 4, meetings });
    await term.post("pools", { code: "202", course: "BIO 2", title: "Cells", capacity: 5, credits: 4, meetings });
    await term.student("ana");
    const { token } = await term.post("sign-in", { person: "ana" });
    const [page, staff] = [await stage.page(t), await stage.page(t, { viewport: DESKTOP })];
    await page.context().addCookies([{ name: "seatline_session", value: token, url: stage.seatline.url }]);
    for (const code of ["202", "101"]) {
      await page.goto(`${term.url}/enroll/${code}`);
      await press(page, "Add to cart");
    }
    await press(page, /Move up.*ART 1/);
    await sees(page, "Your cart is not entered yet");
    await assertFlawless(page);
    await press(page, "Enter my cart");
    await sees(page, "Your cart is entered");
    await assertFlawless(page);
    await signInStaff(staff, stage.seatline);
    await staff.goto(`${stage.seatline.url}/staff/lists/${term.slug}/live`);
    await sees(staff, "with 1 cart entered so far");

    await term.change({ opens_at: new Date(Date.now() + 3000).toISOString() });
    await page.reload();

    await page.waitForURL(/\/draft$/);
    await sees(page, "You drew number 1");
    await sees(page, "which you ranked higher and got");
    await assertFlawless(page);
    await press(page, "How to check the draft");
    await assertFlawless(page);
    await page.goto(`${term.url}/draws`);
    await assertFlawless(page);
    await staff.getByRole("row", { name: /ART 1.*Full/ }).waitFor();
    await assertFlawless(staff);
    await staff.goto(`${stage.seatline.url}/staff/lists/${term.slug}/draw`);
    await assertFlawless(staff);
  });

  it("gives a student what they ranked first, without JavaScript", async (t) => {
    const term = await stage.seatline.list({ name: "Autumn term", preset: "term", max_credits: 4 });
    await term.post("pools", { code: "101", course: "ART 1", title: "Drawing", capacity: 5, credits: 4 });
    await term.post("pools", { code: "202", course: "BIO 2", title: "Cells", capacity: 5, credits: 4 });
    await term.student("ana");
    await term.post("draw", { tiers: ["seniors"], closes_at: "2099-01-01T09:00:00Z" });
    const { token } = await term.post("sign-in", { person: "ana" });
    // Axe is a script, so it looks at the same pages in a browser that runs them.
    const [page, audited] = [await stage.page(t, { javaScriptEnabled: false }), await stage.page(t)];
    for (const tab of [page, audited]) {
      await tab.context().addCookies([{ name: "seatline_session", value: token, url: stage.seatline.url }]);
    }
    for (const code of ["101", "202"]) {
      await page.goto(`${term.url}/enroll/${code}`);
      await press(page, "Add to cart");
    }
    await audited.goto(`${term.url}/cart`);
    await sees(audited, "Seats go by a draft");
    await assertFlawless(audited);
    await press(audited, "Rank your cart");
    await assertFlawless(audited);

    await page.goto(`${term.url}/draft`);
    await press(page, "Move up BIO 2 (202)");
    await sees(page, "1. BIO 2");
    await term.post("draw/close");
    await term.post("draw/run");

    await audited.reload();
    await sees(audited, "You drew number 1");
    await assertFlawless(audited);
    assert.match((await stage.mailpit.mail(term.address("ana"), /in the draft/)).text, /enrolled in 1 section[^]*BIO 2/);
  });
});
