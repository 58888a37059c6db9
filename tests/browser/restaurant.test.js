// An evening at a restaurant's door: a guest's phone, two host stands and the board.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { assertFlawless, flaws } from "./stage/flaws.js";
import { press } from "./stage/guest.js";
import { setStage } from "./stage/index.js";
import { signInStaff } from "./stage/staff.js";

const TABLET = { width: 1080, height: 810 };

describe("a restaurant", () => {
  const stage = setStage();
  const shows = (page, words) => page.locator("main").getByText(words).first().waitFor();
  const tap = (page, name) => page.getByRole("button", { name, exact: true }).click();

  async function tapIsSeen(t, page, name, other, words) {
    await tap(page, name);
    const tapped = Date.now();
    await shows(other, words);
    const millis = Date.now() - tapped;
    t.diagnostic(`the other stand saw it after ${millis} ms`);
    assert.ok(millis < 2000, `the other stand took ${millis} ms`);
  }

  async function bistro() {
    const list = await stage.seatline.list({ name: "Osteria", preset: "restaurant" });
    const table = { capacity: 1, counts: "parties" };
    await list.post("pools", { ...table, code: "1", title: "Table 1", max_party: 2 });
    await list.post("pools", { ...table, code: "2", title: "Table 2", max_party: 4 });
    return list;
  }

  async function stand(t, list, name) {
    const page = await stage.page(t, { viewport: TABLET, hasTouch: true });
    await signInStaff(page, stage.seatline, { name, role: "host" });
    await page.goto(`${stage.seatline.url}/staff/lists/${list.slug}/stand`);
    return page;
  }

  it("acts on one party when a button is tapped twice", async (t) => {
    const list = await bistro();
    for (const name of ["Ana", "Ben"]) await list.post("entries", { name, party_size: 2, wait: true });
    const page = await stand(t, list, "Hal");
    const { x, y, width, height } = await page.getByRole("button", { name: /^Call/ }).first().boundingBox();

    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await page.waitForTimeout(300);
    await page.touchscreen.tap(x + width / 2, y + height / 2);

    await shows(page, /: called\./);
    await page.locator("html:not(.settling)").waitFor();
    assert.deepEqual((await list.entries()).map(({ status }) => status).sort(), ["invited", "waiting"]);
  });

  it("takes a party from the poster to a table, on two stands at once", async (t) => {
    const list = await bistro();
    const [door, floor] = [await stand(t, list, "Hal"), await stand(t, list, "Ida")];
    const [guest, board] = [await stage.page(t), await stage.page(t, { viewport: TABLET })];
    await board.goto(`${list.url}/board`);
    await floor.getByLabel("Name").pressSequentially("Ben Or");

    await guest.goto(`${list.url}?source=qr`);
    await shows(guest, "There is no estimate of the wait yet.");
    assert.deepEqual(await flaws(guest), []);
    await guest.getByLabel("Name").fill("Ana <b>Ng</b>");
    await guest.getByLabel("Email address").fill(list.address("ana"));
    await guest.locator("[name=party_size]").fill("3");
    await Promise.all([guest.waitForURL(/status/), guest.locator("form button").click()]);
    await shows(guest, "Ticket 1");
    await shows(board, "Party of 3");
    await shows(floor, "Call next: Ana <b>Ng</b>");

    // What was being typed is still there, and still has the focus.
    await floor.keyboard.type("o");
    await floor.keyboard.press("Enter");
    await shows(door, "Ben Oro");
    assert.equal(await floor.getByLabel("Name").inputValue(), "");
    await floor.locator("summary", { hasText: "More for Ben Oro" }).click();

    await tapIsSeen(t, door, "Call next: Ana <b>Ng</b>, party of 3, for Table 2", floor, "Held for Ana");
    assert.ok(await floor.getByRole("button", { name: "Remove Ben Oro" }).isVisible(), "the drawer stays open");
    await shows(guest, "Your table is ready");
    await board.locator("#called").getByText("Party of 3").waitFor();
    await stage.mailpit.mail(list.address("ana"), /^Your table is ready/);
    for (const page of [floor, guest, board]) await assertFlawless(page);

    await tap(door, "No-show Ana <b>Ng</b>");
    await shows(guest, "We missed you");
    await tap(floor, "Undo : Ana <b>Ng</b> did not show");
    await tap(door, "Seat Ana <b>Ng</b>");
    await shows(guest, "You're seated");
    const { status, granted, source } = await list.entry("ana");
    assert.deepEqual({ status, granted, source }, { status: "joined", granted: ["2"], source: "qr" });

    await tapIsSeen(t, floor, "Free up Ana <b>Ng</b>", door, "Ana <b>Ng</b> finished at Table 2");

    await press(door, "Poster");
    assert.ok(await door.locator(".poster img").evaluate((image) => image.naturalWidth > 0));
    await assertFlawless(door);
  });

  it("polls behind a proxy that holds streams back, and says so when it is cut off", async (t) => {
    const list = await bistro();
    const page = await stand(t, list, "Hal");
    await page.route("**/stand", (route) => route.request().resourceType() === "eventsource" || route.continue());
    await page.reload();

    await list.add("ana", { name: "Ana" });
    await shows(page, "Call next: Ana");

    await page.evaluate(() => (window.fetch = () => Promise.reject(new TypeError("offline"))));
    await page.locator("body.offline").waitFor();
    await tap(page, "Call Ana");
    await shows(page, "That may not have gone through.");
  });
});
