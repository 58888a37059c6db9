// What staff and guests can do when a message has not gone, a signup is not theirs, or data should go or be kept.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";

import { assertFlawless } from "./stage/flaws.js";
import { press, sees, signUp } from "./stage/guest.js";
import { setStage } from "./stage/index.js";
import { Mailpit } from "./stage/mailpit.js";
import { Seatline } from "./stage/seatline.js";
import { signInStaff } from "./stage/staff.js";

describe("safety", () => {
  const stage = setStage();

  /** A site whose mail server has stopped. */
  async function withoutMail(t) {
    const mailpit = await Mailpit.start();
    const seatline = await Seatline.serve({ SEATLINE_SMTP_URL: `smtp://${mailpit.address}` });
    await mailpit.stop();
    t.after(() => seatline.stop());
    return seatline;
  }

  it("a manager sees whose offer is held, and says that they have told them", async (t) => {
    const [page, seatline] = [await stage.page(t), await withoutMail(t)];
    const list = await seatline.list();
    await list.invite(await list.add("ana", { name: "Ana" }));
    await signInStaff(page, seatline, { role: "manager" });

    await page.goto(`${seatline.url}/staff/lists/${list.slug}`);
    await sees(page, "No emails have gone out since");
    await sees(page, "Held until its message goes out");
    await assertFlawless(page);
    await page.getByRole("row", { name: /Held until its message/ }).getByRole("link").click();
    await page.getByText("Begins when they are reached").waitFor();
    await assertFlawless(page);
    await press(page, "I have told them");
    await assertFlawless(page);
    await press(page, "I have told them");

    assert.equal((await list.entry("ana")).reach, "told");
    await sees(page, "Must answer by");
  });

  it("a host sees at once that a called party has not been messaged", async (t) => {
    const [page, seatline] = [await stage.page(t), await withoutMail(t)];
    const list = await seatline.list({ name: "Osteria", preset: "restaurant" });
    await list.add("ana", { name: "Ana" });
    await signInStaff(page, seatline, { role: "host" });
    await page.goto(`${seatline.url}/staff/lists/${list.slug}/stand`);

    await page.getByRole("button", { name: /^Call next/ }).click();

    await page.getByText("No message sent: call them aloud").waitFor();
    await page.getByText("Emails are not going out").waitFor();
    await assertFlawless(page);
  });

  it("a status page in a hidden tab sees no offer until it is brought forward", async (t) => {
    const [page, seatline] = [await stage.page(t), await withoutMail(t)];
    const list = await seatline.list();
    const ana = await list.add("ana");
    const hide = (value) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, value);
    await page.goto(ana.status_url);
    await hide(true);

    await list.invite(ana);
    await page.waitForTimeout(1000);
    assert.equal((await list.entry("ana")).reach, "pending");
    await hide(false);

    await page.getByText("held for you until").waitFor();
    assert.equal((await list.entry("ana")).reach, "told");
  });

  it("someone whose address a stranger typed deletes that signup", async (t) => {
    const [list, page] = [await stage.seatline.list(), await stage.page(t)];
    await signUp(page, list.url, list.address("ana"));
    await page.goto((await stage.mailpit.mail(list.address("ana"), /^Confirm your place/)).link("/confirm/"));
    await assertFlawless(page);

    await press(page, "I didn't ask for this");

    await sees(page, "That signup is deleted");
    await assertFlawless(page);
    assert.equal(await list.entry("ana"), undefined);
  });

  it("a diner erases one visit, and a manager the rest", async (t) => {
    const [list, page] = [await stage.seatline.list({ name: "Osteria", preset: "restaurant" }), await stage.page(t)];
    for (const name of ["Ana", "Ana Lee", "Annie"]) {
      await page.goto(list.url);
      await page.getByLabel("Name").fill(name);
      await page.locator("[name=party_size]").fill("2");
      await page.getByLabel("Email address").fill(list.address("ana"));
      await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: /^Join/ }).click()]);
      const { id } = (await list.entries()).at(-1);
      if (name !== "Annie") for (const step of ["seat", "finish"]) await list.post(`entries/${id}/${step}`);
    }
    await press(page, "Your data");
    await press(page, "Erase my data");
    await sees(page, "Erase this visit?");
    await assertFlawless(page);
    await press(page, "Yes, erase my data");
    await sees(page, "Any other visit of yours keeps its own contact details");
    await assertFlawless(page);

    await signInStaff(page, stage.seatline, { role: "manager" });
    await page.goto(`${stage.seatline.url}/staff/lists/${list.slug}/entries/1/erase`);
    await assertFlawless(page);
    await page.getByLabel("Erase every entry with this email address").check();
    await press(page, "Erase");

    assert.equal(await list.entry("ana"), undefined);
  });

  it("an owner is asked to save the secret until they show a right copy", async (t) => {
    const page = await stage.page(t);
    const secret = readFileSync(`${stage.seatline.folder}/secret`, "utf8").trim();
    await signInStaff(page, stage.seatline);
    await page.goto(`${stage.seatline.url}/staff/health`);
    await press(page, "Save the secret");
    await assertFlawless(page);

    await page.getByLabel("Your saved copy").fill("not the secret");
    await press(page, "Check my copy");
    assert.equal(await page.getByLabel("Your saved copy").getAttribute("aria-invalid"), "true");
    assert.ok(!(await page.content()).includes(secret));
    await assertFlawless(page);
    await page.getByLabel("Your saved copy").fill(secret);
    await press(page, "Check my copy");

    await sees(page, "Your copy of the secret is right.");
    assert.equal(await page.getByRole("link", { name: "Save the secret" }).count(), 0);
  });
});
