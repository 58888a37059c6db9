import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { assertFlawless } from "./stage/flaws.js";
import { confirm, press, sees } from "./stage/guest.js";
import { setStage } from "./stage/index.js";
import { signInStaff } from "./stage/staff.js";

describe("an event", () => {
  const stage = setStage();

  it("sells out, keeps a line for any of two dates, and offers the seats that come back", async (t) => {
    const list = await stage.seatline.list({ name: "The Tempest", preset: "event" });
    const [office, ana, email] = [await stage.page(t), await stage.page(t), list.address("ana")];
    await signInStaff(office, stage.seatline);
    await office.goto(`${stage.seatline.url}/staff/lists/${list.slug}/dates`);
    await office.getByLabel("Ticket classes").fill("Stalls, 2\nCircle, 0");
    for (const start of ["2099-03-06T19:30", "2099-03-07T19:30"]) {
      await office.getByLabel("Starts at").fill(start);
      await press(office, "Add the date");
    }
    await list.add("friday", { ticket_class: "Stalls", party_size: 2 });
    const saturday = await list.add("saturday", { ticket_class: "Stalls", party_size: 2 });

    await ana.goto(list.url);
    await sees(ana, "It is sold out");
    await ana.getByLabel("Party size").fill("2");
    for (const night of ["Friday 6 March", "Saturday 7 March"]) await ana.getByLabel(night).check();
    await ana.getByLabel("Friends will sign up separately").check();
    await ana.getByLabel("Email address").fill(email);
    await press(ana, "Join the line");
    await sees(ana, "Choose one.");
    await assertFlawless(ana);
    await ana.getByRole("radio", { name: "Stalls" }).check();
    await press(ana, "Join the line");
    await confirm(ana, stage.mailpit, email);
    assert.match(await ana.getByLabel("Your group's link").inputValue(), /group_reservation_id=\w+/);
    await assertFlawless(ana);
    await office.reload();
    await sees(office, "Party of 2");
    await assertFlawless(office);

    await list.post(`entries/${saturday.id}/cancel`);
    await ana.goto((await stage.mailpit.mail(email, /^We're holding/)).link("/offer/"));
    await sees(ana, "Stalls, Saturday 7 March 2099 at 19:30 GMT · Party of 2");
    await press(ana, "Accept");

    const { status, granted } = await list.entry("ana");
    assert.deepEqual([status, granted], ["joined", ["stalls-2099-03-07-1930"]]);
  });
});
