import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { confirm, position, signUp } from "./stage/guest.js";
import { setStage } from "./stage/index.js";
import { Seatline } from "./stage/seatline.js";

describe("a mail", () => {
  const stage = setStage();

  async function firstMail(list, fields) {
    return stage.mailpit.mail((await list.add("ana", fields)).email, /./);
  }

  it("has a text part and an HTML part with the same words and links", async (t) => {
    const mail = await firstMail(await stage.seatline.list(), { confirmed: false });
    const page = await stage.page(t);
    await page.setContent(mail.html);

    assert.match(mail.headers["Content-Type"][0], /^multipart\/alternative/);
    for (const part of [mail.text, await page.locator("body").innerText()]) {
      assert.match(part, /Confirm your address and you'll be #1 in line for Orbit\./);
    }
    const links = await page.getByRole("link").evaluateAll((anchors) => anchors.map(({ href }) => href));
    assert.deepEqual(
      links,
      ["/confirm/", "?ref=", "/status/", "/unsubscribe/"].map((kind) => mail.link(kind)),
    );
  });

  it("comes from the configured sender, and links to the public address", async (t) => {
    const seatline = await Seatline.serve({
      SEATLINE_SMTP_URL: `smtp://${stage.mailpit.address}`,
      SEATLINE_MAIL_FROM: "Zoë at Orbit <hello@example.com>",
      SEATLINE_PUBLIC_URL: "https://waitlist.example.com",
    });
    t.after(() => seatline.stop());

    const mail = await firstMail(await seatline.list(), { email: "public@example.com" });

    assert.deepEqual(mail.from, { Name: "Zoë at Orbit", Address: "hello@example.com" });
    assert.match(mail.link("/status/"), /^https:\/\/waitlist\.example\.com\/status\//);
    assert.match(mail.headers["List-Unsubscribe"][0], /^<https:\/\/waitlist\.example\.com\/unsubscribe\/\S+>$/);
  });

  for (const [encoding, Body] of [
    ["urlencoded", URLSearchParams],
    ["multipart", FormData],
  ]) {
    it(`has headers that unsubscribe in one click, ${encoding}, and keep the place`, async () => {
      const list = await stage.seatline.list();
      const { headers } = await firstMail(list);
      assert.deepEqual(headers["List-Unsubscribe-Post"], ["List-Unsubscribe=One-Click"]);
      const [, url] = headers["List-Unsubscribe"][0].match(/^<(\S+)>$/);
      const body = new Body();
      body.set("List-Unsubscribe", "One-Click");
      const click = async () => (await fetch(url, { method: "POST", body, redirect: "manual" })).status;

      assert.deepEqual([await click(), await click()], [200, 200]);

      const { unsubscribed, position } = await list.entry("ana");
      assert.deepEqual({ unsubscribed, position }, { unsubscribed: true, position: 1 });
    });
  }

  it("reaches an international domain that was typed into the form", async (t) => {
    const [list, page] = [await stage.seatline.list(), await stage.page(t)];

    await signUp(page, list.url, "ana@bücher.example");
    await confirm(page, stage.mailpit, "ana@xn--bcher-kva.example");

    assert.equal(await position(page), "#1");
  });

  for (const name of [`Zoë's "Café" <b>& 東京</b>`, `A "B" \\ <c@example.com>, D`]) {
    it(`keeps the list name ${name} as text, as the pages do`, async (t) => {
      const [list, page] = [await stage.seatline.list({ name }), await stage.page(t)];
      const mail = await firstMail(list);

      assert.deepEqual(mail.from, { Name: name, Address: "seatline@localhost" });
      assert.equal(mail.subject, `You're #1 in line for ${name}`);
      assert.ok(mail.text.includes(name));
      for (const show of [
        () => page.setContent(mail.html),
        () => page.goto(list.url),
        () => page.goto(mail.link("/status/")),
      ]) {
        await show();
        assert.equal(await page.getByText(name, { exact: true }).count(), 1);
      }
    });
  }
});
