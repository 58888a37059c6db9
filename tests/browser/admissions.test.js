import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { assertFlawless } from "./stage/flaws.js";
import { press, sees } from "./stage/guest.js";
import { setStage } from "./stage/index.js";
import { signInStaff } from "./stage/staff.js";

describe("admissions", () => {
  const stage = setStage();

  it("go from an application, through a verified claim and the draw, to a better place", async (t) => {
    const list = await stage.seatline.list({ name: "Lakeside schools", preset: "admissions" });
    const [office, parent, email] = [await stage.page(t), await stage.page(t), list.address("pat")];
    await list.post("pools", { code: "north", title: "North Primary", capacity: 0 });
    await list.post("pools", { code: "nursery", title: "Nursery", capacity: 9, attributes: { grade: "Nursery" } });
    await list.post("pools", { code: "juniors", title: "Juniors", capacity: 9, attributes: { grade: "Juniors" } });
    await list.post("pools", { code: "south", title: "South Primary", capacity: 1 });
    await list.post("draw");
    await list.add("lou", { applicant: "Leo", choices: ["south"] });

    await parent.goto(list.url);
    await parent.getByLabel("Child's full name").fill("Mia Lee");
    await parent.getByLabel("First choice").selectOption("Juniors");
    await parent.getByRole("radio", { name: "Nursery" }).check();
    const left = await parent.getByLabel("First choice").locator("option:enabled").allTextContents();
    assert.deepEqual(left, ["Choose…", "North Primary", "Nursery", "South Primary"]);
    assert.equal(await parent.getByLabel("First choice").inputValue(), "");
    await parent.getByLabel("First choice").selectOption("North Primary");
    await parent.getByLabel("Second choice").selectOption("South Primary");
    await parent.getByLabel("Sibling of a pupil").check();
    await parent.getByLabel("Email address").fill(email);
    await assertFlawless(parent);
    await press(parent, "Send the application");
    await parent.goto((await stage.mailpit.mail(email, /^Confirm/)).link("/confirm/"));
    await press(parent, "Confirm my place");
    await sees(parent, "Application received");

    await signInStaff(office, stage.seatline, { role: "manager" });
    await office.goto(`${stage.seatline.url}/staff/lists/${list.slug}/applications`);
    await assertFlawless(office);
    await press(office, "Verify");
    await list.post("draw/close");
    await list.post("draw/run");

    await parent.getByText("If you accept, you stay in line for North Primary.").waitFor();
    await assertFlawless(parent);
    await press(parent, "Accept");
    await list.post("pools/north/release", { count: 1 });
    await press(parent, "See all your choices");
    await sees(parent, "Accepting gives up the place at South Primary.");
    await press(parent, "Accept");

    const standings = (await list.entries()).map((entry) => `${entry.applicant} ${entry.program_id} ${entry.status}`);
    assert.deepEqual(standings.sort(), ["Leo south invited", "Mia Lee north joined", "Mia Lee south cancelled"]);
  });
});
