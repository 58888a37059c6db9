import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { assertFlawless } from "./stage/flaws.js";
import { press, sees } from "./stage/guest.js";
import { setStage } from "./stage/index.js";
import { signInStaff } from "./stage/staff.js";

const FIELDS = [
  { key: "team", label: "Team name", required: true, purpose: "To invite you together." },
  { key: "from", label: "When could you start?", type: "date" },
  { key: "plan", label: "Plan", type: "choice", options: ["Free", "Pro"] },
  { key: "needs", label: "Access needs", type: "long_text", sensitive: true, purpose: "So that we can meet them." },
];

describe("questions and privacy", () => {
  const stage = setStage();

  it("a guest reads the schedule, answers the questions, and erases their data", async (t) => {
    const [list, page] = [await stage.seatline.list({ fields: FIELDS, confirm: "none" }), await stage.page(t)];
    await page.goto(list.url);
    await press(page, "What we keep, and for how long");
    await assertFlawless(page);

    await press(page, "Back to the list");
    await page.getByLabel("Email address").fill(list.address("ana"));
    await page.getByLabel("Access needs").fill("A ramp");
    await press(page, "Join the list");
    await sees(page, "Answer this question.");
    await assertFlawless(page);
    await page.getByLabel("Team name").fill("Red");
    await press(page, "Join the list");
    assert.deepEqual((await list.entry("ana")).metadata, { team: "Red", needs: "A ramp" });

    await press(page, "Your data");
    await assertFlawless(page);
    await press(page, "Erase my data");
    await press(page, "Yes, erase my data");
    assert.equal(await list.entry("ana"), undefined);
  });

  it("an owner builds the form, reads the schedule, and is asked before erasing", async (t) => {
    const [list, page] = [await stage.seatline.list({ fields: FIELDS }), await stage.page(t)];
    const home = `${stage.seatline.url}/staff/lists/${list.slug}`;
    await list.add("ana", { name: "Ana", metadata: { team: "Red" } });
    await signInStaff(page, stage.seatline);

    await page.goto(`${home}/form/new`);
    await assertFlawless(page);
    await page.getByLabel("Question", { exact: true }).fill("Company");
    await press(page, "Add question");
    await sees(page, "“Company” is on the form.");
    await assertFlawless(page);

    for (const path of ["form/questions/needs/remove", "privacy", "entries/1/erase"]) {
      await page.goto(`${home}/${path}`);
      await assertFlawless(page);
    }
  });
});
