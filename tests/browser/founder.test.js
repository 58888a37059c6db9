// A founder's first hour, from an empty folder and by the screens alone.

import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { after, before, describe, it } from "node:test";

import { DESKTOP, launchChromium, openPage } from "./stage/chromium.js";
import { press, sees } from "./stage/guest.js";
import { Seatline } from "./stage/seatline.js";
import { PASSWORD } from "./stage/staff.js";
import { PATIENCE_MILLISECONDS, until } from "./stage/until.js";

const PEOPLE = 100_000;

/** @returns {Buffer} */
function waitlist() {
  const row = (_, index) => {
    const time = new Date(Date.UTC(2026, 0, 1) + index * 60_000).toISOString();
    return `person${index + 1}@example.org,${index === 76_542 ? "Zoë Quill" : `Person ${index + 1}`},${time}`;
  };
  return Buffer.from(["Email,Name,Signup time", ...Array.from({ length: PEOPLE }, row)].join("\n"));
}

describe("a founder", () => {
  let seatline, browser;
  before(async () => ([seatline, browser] = await Promise.all([Seatline.fresh(), launchChromium()])));
  after(() => Promise.all([browser?.close(), seatline?.stop()]));

  it("sets up, imports 100,000 people, boosts one, invites 500 and exports", async (t) => {
    const page = await openPage(browser, t, { viewport: DESKTOP });
    await page.goto(await until("the first-run link", () => seatline.log.match(/http:\S+\/staff\/setup\/\S+/)?.[0]));
    await page.getByLabel("Your name").fill("Dana");
    await page.getByLabel("Email address").fill("dana@example.org");
    await page.getByLabel("Password").fill(PASSWORD);
    await press(page, "Create account");
    await press(page, "New list");
    await page.getByLabel("Name", { exact: true }).fill("Orbit");
    await press(page, "Create list");
    const overview = await page.context().newPage();
    await overview.goto(page.url());

    await press(page, "Import and export");
    await page.getByLabel("File").setInputFiles({ name: "waitlist.csv", mimeType: "text/csv", buffer: waitlist() });
    await page.getByRole("button", { name: "Upload and preview" }).click();
    await page.getByRole("button", { name: "Import", exact: true }).click();
    await page.getByRole("link", { name: "Import another file" }).waitFor({ timeout: 5 * PATIENCE_MILLISECONDS });

    await press(page, "Entries");
    await page.getByRole("searchbox").fill("quill");
    await press(page, "Search");
    await page.getByRole("link", { name: "Zoë Quill" }).click();
    await press(page, "Boost");
    await page.getByLabel("Places to move up").fill("76540");
    await press(page, "Preview");
    await page.getByLabel("Reason").fill("press");
    await press(page, "Boost");
    await sees(page, "76,543 to 3: boosted by Dana, press");

    await overview.reload();
    const invited = overview.locator("#funnel li", { hasText: "Invited" }).locator("b");
    assert.equal(await invited.textContent(), "0");
    await page.getByRole("navigation").getByRole("link", { name: "Invite" }).click();
    await page.getByLabel("How many").fill("500");
    await press(page, "Preview");
    await sees(page, "Zoë Quill");
    await press(page, "Invite 500 people");
    await overview.bringToFront();
    await until("the funnel to move by itself", async () => (await invited.textContent()) === "500");

    await page.bringToFront();
    await press(page, "Import and export");
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Download" }).click();
    const rows = (await text(await (await download).createReadStream())).trim().split("\n").slice(1);
    assert.equal(rows.length, PEOPLE);
    assert.equal(rows.filter((row) => row.includes(",invited,")).length, 500);
    assert.match(rows[76_542], /,invited,.*Zoë Quill/);
  });
});
