import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, it } from "node:test";

import { position, press, sees } from "./stage/guest.js";
import { setStage } from "./stage/index.js";
import { lapsedOffer } from "./stage/lapse.js";

/** The operator's own product, which redeems the token that it is sent. Returns its `activation_url`. */
async function startApp(t, seatline, list) {
  const app = createServer(async (request, response) => {
    const token = new URL(request.url, "http://127.0.0.1").searchParams.get("token");
    if (!token) return response.writeHead(204).end();
    const { status, body } = await seatline.request("POST", `lists/${list.slug}/redeem`, { token });
    response.writeHead(200, { "content-type": "text/plain" });
    response.end(status === 200 ? `Welcome, ${body.email}` : `Refused with ${status}`);
  });
  await once(app.listen(0, "127.0.0.1"), "listening");
  t.after(() => app.close().closeAllConnections());
  return `http://127.0.0.1:${app.address().port}/activate?token={token}`;
}

describe("invites", () => {
  const stage = setStage();

  /** Ana and Ben are in line, and the first of them has been invited. */
  async function inviteFirst(list) {
    const ana = await list.add("ana");
    await list.add("ben");
    assert.deepEqual(await list.post("invites", { count: 1 }), { invited: 1 });
    return stage.mailpit.mail(ana.email, /^You're invited/);
  }

  it("link to the operator's app, which can redeem the token once", async (t) => {
    const [list, page] = [await stage.seatline.list(), await stage.page(t)];
    await list.change({ activation_url: await startApp(t, stage.seatline, list) });
    const mail = await inviteFirst(list);
    await page.goto(mail.link("/offer/"));
    assert.equal(await page.getByRole("button", { name: "Accept" }).count(), 0);
    assert.equal(await page.getByRole("link", { name: "Get started" }).getAttribute("href"), mail.link("/activate?"));

    await page.goto(mail.link("/activate?"));
    await sees(page, `Welcome, ${list.address("ana")}`);
    await page.goto(mail.link("/activate?"));
    await sees(page, "Refused with 409");

    await page.goto(mail.link("/offer/"));
    await sees(page, "You're in");
    assert.equal((await list.entry("ana")).status, "joined");
    assert.equal((await list.entry("ben")).position, 1);
  });

  it("are accepted on Seatline's own page, and a second press also says that it worked", async (t) => {
    const [list, page, secondTab] = [await stage.seatline.list(), await stage.page(t), await stage.page(t)];
    const mail = await inviteFirst(list);
    for (const tab of [page, secondTab]) await tab.goto(mail.link("/offer/"));

    for (const tab of [page, secondTab]) {
      await press(tab, "Accept");
      await sees(tab, "Your place is confirmed.");
    }

    assert.equal((await list.entry("ana")).status, "joined");
    await stage.seatline.outboxEmptied();
    assert.equal((await stage.mailpit.received(list.address("ana"), /^You're in:/)).length, 1);
  });

  it("can be declined", async (t) => {
    const [list, page] = [await stage.seatline.list(), await stage.page(t)];
    await page.goto((await inviteFirst(list)).link("/offer/"));

    await press(page, "Decline");
    await press(page, "Yes, decline it");

    await sees(page, "You declined");
    assert.equal((await list.entry("ana")).status, "declined");
  });

  it("lapse back to the same place, and after the last one the place expires", async (t) => {
    const page = await stage.page(t);
    const { list, entry, offer, lapse } = await lapsedOffer(stage, { max_offers: 2 });

    assert.match(lapse.text, /back in your place in line, at #3\./);
    assert.equal((await page.goto(offer.link("/offer/"))).status(), 410);
    await sees(page, "This offer has ended");
    await page.goto(lapse.link("/status/"));
    assert.equal(await position(page), "#3");

    await list.invite(entry);

    await page.goto((await stage.mailpit.mail(entry.email, /has expired$/)).link("/status/"));
    await sees(page, "Your place has expired");
    const { status, cancel_reason } = await list.entry("ana");
    assert.deepEqual([status, cancel_reason], ["expired", "no response"]);
  });
});
