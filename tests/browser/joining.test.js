import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { confirm, position, press, sees, shareLink, signUp } from "./stage/guest.js";
import { setStage } from "./stage/index.js";

describe("joining a launch list", () => {
  const stage = setStage();

  for (const javaScriptEnabled of [true, false]) {
    it(`shows a provisional place, then gives it on confirmation, with JavaScript ${javaScriptEnabled ? "on" : "off"}`, async (t) => {
      const [list, page] = [await stage.seatline.list(), await stage.page(t, { javaScriptEnabled })];
      const email = list.address("ana");
      await list.crowd(3);

      await page.goto(`${list.url}?utm_source=newsletter`);
      await page.getByLabel("Email address").fill(email);
      await page.getByLabel("Name").fill("Ana Lima");
      await page.getByLabel("Email me news").check();
      await press(page, "Join the list");

      await sees(page, "Your provisional place #4");
      assert.ok((await shareLink(page)).startsWith(`${list.url}?ref=`));
      assert.equal(await page.getByRole("button", { name: "Copy" }).isVisible(), javaScriptEnabled);
      const mail = await stage.mailpit.mail(email, /^Confirm your place for Orbit$/);
      assert.match(mail.text, /you'll be #4 in line/);
      assert.equal((await list.entry("ana")).status, "unconfirmed");

      await confirm(page, stage.mailpit, email);

      assert.equal(page.url(), mail.link("/status/"));
      await sees(page, "Your place in line #4");
      assert.equal(await shareLink(page), mail.link("?ref="));
      const { status, name, consent_given, utm } = await list.entry("ana");
      assert.deepEqual([status, name, consent_given, utm.source], ["waiting", "Ana Lima", true, "newsletter"]);
    });

    it(`keeps what was typed when a field is wrong, with JavaScript ${javaScriptEnabled ? "on" : "off"}`, async (t) => {
      const [list, page] = [await stage.seatline.list(), await stage.page(t, { javaScriptEnabled })];
      const ben = await list.add("ben");
      const name = `Ana "<b>" O'Lima`;
      await page.goto(`${list.url}?ref=${ben.referral_code}`);
      await page.getByLabel("Email address").fill("ana@");
      await page.getByLabel("Name").fill(name);
      await page.getByLabel("Email me news").check();

      await press(page, "Join the list");

      assert.match(await page.getByRole("alert").textContent(), /name@example\.com/);
      assert.equal(await page.locator("[aria-invalid=true]").inputValue(), "ana@");
      assert.equal(await page.locator("#email:focus").count(), javaScriptEnabled ? 1 : 0);
      assert.equal((await list.entries()).length, 1);

      await page.getByLabel("Email address").fill(list.address("ana"));
      await press(page, "Join the list");

      const ana = await list.entry("ana");
      assert.deepEqual([ana.name, ana.consent_given, ana.referred_by], [name, true, ben.referral_code]);
    });
  }

  it("moves a guest up exactly as far as their page promised", async (t) => {
    const [list, ana, friend] = [await stage.seatline.list(), await stage.page(t), await stage.page(t)];
    await list.crowd(29);
    await signUp(ana, list.url, list.address("ana"), { consent: true });
    await confirm(ana, stage.mailpit, list.address("ana"));
    await sees(ana, "You're #30. Refer 3 friends to reach #15.");
    const friends = ["ben", "cy", "di"].map((name) => list.address(name));

    for (const email of friends) await signUp(friend, await shareLink(ana), email);
    await ana.reload();
    assert.equal(await position(ana), "#30", "friends count only once they confirm");
    for (const email of friends) await confirm(friend, stage.mailpit, email);

    await ana.goto((await stage.mailpit.mail(list.address("ana"), /^You moved up to #15 /)).link("/status/"));
    assert.equal(await position(ana), "#15");
    await sees(ana, "3 friends have joined");
  });

  it("credits a link shared from the thank-you page, before any mail is read", async (t) => {
    const [list, ana, ben] = [await stage.seatline.list(), await stage.page(t), await stage.page(t)];
    await list.crowd(9);
    await signUp(ana, list.url, list.address("ana"));
    assert.equal(await position(ana), "#10");

    await signUp(ben, await shareLink(ana), list.address("ben"));
    await confirm(ben, stage.mailpit, list.address("ben"));
    await confirm(ana, stage.mailpit, list.address("ana"));

    assert.equal(await position(ana), "#5");
  });

  it("copies the link to the clipboard", async (t) => {
    const list = await stage.seatline.list();
    const page = await stage.page(t, { permissions: ["clipboard-read", "clipboard-write"] });
    const mail = await stage.mailpit.mail((await list.add("ana")).email, /in line/);
    await page.goto(mail.link("/status/"));
    // The button goes back to "Copy" by itself, unless time stands still.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(86_400_000);

    await page.getByRole("button", { name: "Copy" }).click();

    await page.getByRole("button", { name: "Copied" }).waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), mail.link("?ref="));
  });

  it("mails a lost link again, and tells a stranger nothing", async (t) => {
    const [list, page] = [await stage.seatline.list(), await stage.page(t)];
    await list.crowd(1);
    await list.add("ana");
    const ask = async (name) => {
      await page.goto(list.url);
      await press(page, "Get your link again");
      await page.getByLabel("Email address").fill(list.address(name));
      await press(page, "Email me my link");
      return page.content();
    };

    assert.equal(await ask("nobody"), await ask("ana"));

    await page.goto((await stage.mailpit.mail(list.address("ana"), /^Your link/)).link("/status/"));
    assert.equal(await position(page), "#2");
    await stage.seatline.outboxEmptied();
    assert.deepEqual(await stage.mailpit.received(list.address("nobody")), []);
  });

  it("lets a guest leave, once they have said that they mean it", async (t) => {
    const [list, page] = [await stage.seatline.list(), await stage.page(t)];
    const ana = await list.add("ana");
    await list.add("ben");
    await page.goto((await stage.mailpit.mail(ana.email, /in line/)).link("/status/"));

    await press(page, "Leave the list");
    await press(page, "No, keep my place");
    assert.equal(await position(page), "#1");
    await press(page, "Leave the list");
    await press(page, "Yes, leave the list");

    await sees(page, "You're no longer on the list");
    assert.equal((await list.entry("ana")).status, "cancelled");
    assert.equal((await list.entry("ben")).position, 1);
  });

  it("stops updates on unsubscribing, but keeps the place and still sends the invite", async (t) => {
    const [list, page] = [await stage.seatline.list(), await stage.page(t)];
    await list.crowd(9);
    const ana = await list.add("ana", { consent_given: true });
    await page.goto((await stage.mailpit.mail(ana.email, /in line/)).link("/unsubscribe/"));

    await press(page, "Unsubscribe");

    await sees(page, "You're unsubscribed");
    await list.add("ben", { referred_by: ana.referral_code });
    assert.equal((await list.entry("ana")).position, 5);
    await stage.seatline.outboxEmptied();
    assert.deepEqual(await stage.mailpit.received(ana.email, /moved up/), []);
    await list.invite(ana);
    await stage.mailpit.mail(ana.email, /invited/);

    await press(page, "Send me updates again");
    assert.equal((await list.entry("ana")).unsubscribed, false);
  });
});
