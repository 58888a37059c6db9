// The main pages, on a phone, in a language with long words, one with no spaces and one that runs right to left.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { flaws } from "./stage/flaws.js";
import { setStage } from "./stage/index.js";

describe("a browser's language", () => {
  const stage = setStage({ withProvider: true });

  async function submit(page, button = "main form button.button") {
    await Promise.all([page.waitForEvent("load"), page.locator(button).first().click()]);
  }

  for (const [locale, tag, direction] of [
    ["de-AT", "de", "ltr"],
    ["ja-JP", "ja", "ltr"],
    ["ar-EG", "ar", "rtl"],
  ]) {
    async function look(page, name) {
      const root = page.locator("html");
      const found = [await root.getAttribute("lang"), await root.getAttribute("dir"), await flaws(page)];
      assert.deepEqual(found, [tag, direction, []], name);
    }

    it(`takes a guest from joining to an offer in ${tag}`, async (t) => {
      const list = await stage.seatline.list({ name: "Old Mill", preset: "event" });
      await list.post("pools", { code: "stalls", title: "Stalls", capacity: 1, starts_at: "2099-05-14T18:30:00Z" });
      const holder = await list.add("ben", { pools: ["stalls"] });
      const [page, address] = [await stage.page(t, { locale }), list.address("ana")];

      await page.goto(list.url);
      await look(page, "join");
      await page.locator("input[name=email]").fill(address);
      await submit(page);
      await look(page, "thanks");
      const mail = await stage.mailpit.mail(address, /./);
      assert.ok(mail.html.includes(`lang="${tag}"`));
      await page.goto(mail.link("/confirm/"));
      await submit(page);
      await look(page, "status");
      await list.post(`entries/${holder.id}/cancel`);
      await page.reload();
      await look(page, "offer");
    });

    it(`takes a student from the catalog to a seat in ${tag}`, async (t) => {
      const term = await stage.seatline.list({ name: "Northgate", preset: "term" });
      const meetings = [{ days: ["mon", "wed"], start: "09:00", end: "10:15" }];
      await term.post("pools", { code: "1", course: "CS 101", title: "Logic", capacity: 30, credits: 4, meetings });
      await term.student("ana");
      const [english, page] = [await stage.page(t), await stage.page(t, { locale })];
      await stage.provider.signIn(english, `${term.url}/schedule`, "ana");
      await page.context().addCookies(await english.context().cookies());

      await page.goto(`${term.url}/catalog`);
      await look(page, "catalog");
      await page.goto(`${term.url}/enroll/1`);
      await look(page, "enroll");
      await submit(page, "button[value=enroll]");
      await page.goto(`${term.url}/schedule`);
      await page.getByText("CS 101").first().waitFor();
      await look(page, "schedule");
    });
  }
});
