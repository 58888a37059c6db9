// The console's screens for entries, invites, settings, pools and students.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { DESKTOP } from "./stage/chromium.js";
import { assertFlawless } from "./stage/flaws.js";
import { press, sees } from "./stage/guest.js";
import { setStage } from "./stage/index.js";
import { signInStaff } from "./stage/staff.js";

describe("the console", () => {
  const stage = setStage();

  async function open(t, list) {
    const page = await stage.page(t, { viewport: DESKTOP });
    await signInStaff(page, stage.seatline);
    const visit = (path) => page.goto(`${stage.seatline.url}/staff/lists/${list.slug}${path}`);
    return { page, visit };
  }

  it("acts on chosen entries, and previews an invite", async (t) => {
    const list = await stage.seatline.list();
    await list.add("ana", { name: "Ana <b>Ng</b>", source: "press" });
    await list.add("ben");
    const { page, visit } = await open(t, list);
    await assertFlawless(page);
    await press(page, "New list");
    await assertFlawless(page);

    await visit("/entries");
    await assertFlawless(page);
    await page.getByLabel("Choose all on this page").check();
    await page.getByLabel("Apply to selected").selectOption("Change tier");
    await press(page, "Continue");
    await page.getByLabel("Tier", { exact: true }).fill("2");
    await assertFlawless(page);
    await press(page, "Change tier");
    await sees(page, "Changed the tier of 2 entries.");
    await press(page, "Ana <b>Ng</b>");
    await sees(page, "to tier 2 by Dana");
    await assertFlawless(page);

    await visit("/entries/new");
    await press(page, "Add to the list");
    await sees(page, "This is required.");
    await assertFlawless(page);

    await press(page, "Invite");
    await assertFlawless(page);
    await page.getByLabel("How many").fill("5");
    await press(page, "Preview");
    await sees(page, "the line has only 2");
    await assertFlawless(page);
  });

  it("saves a term's settings and a section just as it showed them", async (t) => {
    const windows = { senior: "2027-04-12T08:00:00Z" };
    const term = await stage.seatline.list({ preset: "term", windows, max_credits: 18.5, classes_from: "2027-01-11" });
    const section = await term.post("pools", {
      ...{ code: "A", capacity: 3, course: "CS 101", component: "lecture", credits: { min: 1, max: 4 } },
      ...{ prerequisites: "Some\nprose", restricted_to: ["cs", "math"], add_deadline: "2027-07-01T12:00:00Z" },
      meetings: [{ days: ["mon", "thu"], start: "22:00", end: "24:00", until: "2027-04-30", location: "Hall 2" }],
      reserved: [{ group: "cs", seats: 2, release_at: "2027-06-01T12:00:00Z" }],
    });
    const settings = async () => (await stage.seatline.api("GET", `lists/${term.slug}`)).settings;
    const before = await settings();
    const { page, visit } = await open(t, term);

    await visit("/settings");
    await assertFlawless(page);
    await press(page, "Save settings");
    await sees(page, "Settings saved.");
    assert.deepEqual(await settings(), before);

    await press(page, "Sections");
    await assertFlawless(page);
    await press(page, "CS 101 (A)");
    await assertFlawless(page);
    await press(page, "Edit");
    await assertFlawless(page);
    await press(page, "Save");
    await sees(page, "Saved.");
    assert.deepEqual(await term.get("pools/A"), section);

    await term.student("s1", { name: "Ana", holds: ["bursar"] });
    for (const path of ["/students", "/students/1", "/students/record?of=s1", "/registrar", "/registrar/unsettled"]) {
      await visit(path);
      await assertFlawless(page);
    }
  });
});
