import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { assertFlawless } from "./stage/flaws.js";
import { confirm, press, sees } from "./stage/guest.js";
import { setStage } from "./stage/index.js";
import { signInStaff } from "./stage/staff.js";

describe("a clinic", () => {
  const stage = setStage();

  it("offers a cancelled slot to the first patient it suits, and then to the next", async (t) => {
    const list = await stage.seatline.list({ name: "Riverside Surgery", preset: "clinic" });
    const [desk, ana, email] = [await stage.page(t), await stage.page(t), list.address("ana")];
    const home = `${stage.seatline.url}/staff/lists/${list.slug}`;
    await signInStaff(desk, stage.seatline);
    await desk.goto(`${home}/form/choices`);
    await desk.getByRole("textbox", { name: "Appointment type" }).fill("Check-up\nPhysiotherapy");
    await press(desk, "Save");
    await assertFlawless(desk);
    await list.add("eve", { name: "Eve", appointment_type: "Physiotherapy", wants: { time_of_day: ["afternoon"] } });

    await ana.goto(list.url);
    for (const answer of ["Physiotherapy", "Monday", "Morning"]) await ana.getByLabel(answer).check();
    await ana.getByLabel("Email address").fill(email);
    await ana.getByLabel("Name").fill("Ana");
    await assertFlawless(ana);
    await press(ana, "Join the list");
    await confirm(ana, stage.mailpit, email);
    await list.add("ben", { name: "Ben", appointment_type: "Physiotherapy", tier: -2 });

    await desk.goto(`${home}/reception`);
    await desk.getByLabel("When").fill("2099-03-02T09:30");
    await desk.getByLabel("Physiotherapy").check();
    await press(desk, "See who gets it");
    await sees(desk, "This slot goes to Ben");
    await press(desk, "Offer it");
    await assertFlawless(desk);
    await press(desk, "Decline");
    await press(desk, "Decline for them");
    await desk.goto(`${home}/reception`);

    const offer = await stage.mailpit.mail(email, /^We're holding an appointment/);
    assert.doesNotMatch(offer.subject + offer.text + offer.html, /physio/i);
    await ana.goto(offer.link("/offer/"));
    await sees(ana, "Monday 2 March 2099 at 09:30 GMT");
    await press(ana, "Accept");

    await desk.locator("#slots").getByText("Booked").waitFor();
    const statuses = (await list.entries()).map(({ name, status }) => `${name} ${status}`);
    assert.deepEqual(statuses.sort(), ["Ana joined", "Ben waiting", "Eve waiting"]);
  });
});
