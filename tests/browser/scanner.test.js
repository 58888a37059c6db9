import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { press } from "./stage/guest.js";
import { setStage } from "./stage/index.js";

describe("a mail scanner", () => {
  const stage = setStage();

  /** Opens a link as a scanner does, with its scripts running, and checks that the entry is as it was. */
  async function scan(t, list, link) {
    const record = async () => {
      const entry = await list.entry("ana");
      return { entry, events: await list.get(`entries/${entry.id}/events`) };
    };
    // That the mail was sent is recorded a moment after it arrives.
    await stage.seatline.outboxEmptied();
    const before = await record();
    const page = await stage.page(t);
    const methods = new Set();
    page.on("request", (request) => methods.add(request.method()));
    await page.clock.install();

    assert.equal((await fetch(link, { method: "HEAD" })).status, 200);
    for (let visit = 0; visit < 3; visit++) {
      assert.equal((await page.goto(link)).status(), 200);
      await page.clock.runFor("10:00");
    }

    assert.deepEqual([...methods], ["GET"]);
    assert.deepEqual(await record(), before);
  }

  async function click(t, link, button) {
    const page = await stage.page(t);
    await page.goto(link);
    await press(page, button);
  }

  it("does not confirm an address, and the guest still can", async (t) => {
    const list = await stage.seatline.list();
    const ana = await list.add("ana", { confirmed: false });
    const link = (await stage.mailpit.mail(ana.email, /^Confirm/)).link("/confirm/");

    await scan(t, list, link);

    await click(t, link, "Confirm my place");
    assert.equal((await list.entry("ana")).status, "waiting");
  });

  it("does not answer an offer, and the guest still can", async (t) => {
    const list = await stage.seatline.list();
    const ana = await list.add("ana");
    await list.invite(ana);
    const link = (await stage.mailpit.mail(ana.email, /invited/)).link("/offer/");

    await scan(t, list, link);

    await click(t, link, "Accept");
    assert.equal((await list.entry("ana")).status, "joined");
  });

  it("does not unsubscribe anyone, and the guest still can", async (t) => {
    const list = await stage.seatline.list();
    const ana = await list.add("ana");
    const link = (await stage.mailpit.mail(ana.email, /in line/)).link("/unsubscribe/");

    await scan(t, list, link);

    await click(t, link, "Unsubscribe");
    assert.equal((await list.entry("ana")).unsubscribed, true);
  });
});
