// Enrollment day, as students live it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, it } from "node:test";

import { assertFlawless } from "./stage/flaws.js";
import { press, sees } from "./stage/guest.js";
import { setStage } from "./stage/index.js";
import { until } from "./stage/until.js";

/**
 * @param {string} days
 * @param {string} start
 * @param {string} end
 */
const meets = (days, start, end) => [{ days: days.split(" "), start, end, location: "Hall 2" }];

const CATALOG = [
  ["CS 101", "A", "Programming", 30, { meetings: meets("mon wed", "10:00", "10:50"), instructor: "Prof. Abara" }],
  ["CS 101", "B", "Programming", 30, { meetings: meets("tue thu", "14:00", "15:20") }],
  ["MATH 200", "A", "Calculus", 30, { meetings: meets("mon fri", "10:00", "10:50") }],
  ["ART 150", "A", "Drawing <b>& Ink</b>", 1, { meetings: meets("fri", "13:00", "15:50") }],
  ["BIO 110", "A", "Cells", 30, { meetings: meets("tue", "09:00", "10:20"), component: "lecture", bundle: ["lab"] }],
  ["BIO 110", "L1", "Cells", 1, { meetings: meets("wed", "15:00", "16:50"), component: "lab", credits: 1 }],
  ["BIO 110", "L2", "Cells", 30, { meetings: meets("thu", "16:00", "17:50"), component: "lab", credits: 1 }],
  ["CS 490", "A", "Independent Study", 5, { credits: { min: 1, max: 4 } }],
];

describe("a term", () => {
  const stage = setStage({ withProvider: true });

  async function openTerm(settings = {}) {
    const dates = { classes_from: "2027-01-11", classes_until: "2027-04-30" };
    const term = await stage.seatline.list({ name: "Spring term", preset: "term", ...dates, ...settings });
    for (const [course, section, title, capacity, fields] of CATALOG) {
      const code = `${course.replace(" ", "")}-${section}`;
      await term.post("pools", { code, course, section, title, capacity, credits: 4, ...fields });
    }
    return term;
  }

  async function signIn(t, term, id, options) {
    await term.student(id);
    const page = await stage.page(t, options);
    await stage.provider.signIn(page, `${term.url}/schedule`, id);
    return page;
  }

  /** What a student holds or waits for, by the API's account. */
  async function standing(term, id) {
    const { items } = await term.get(`entries?person=${id}`);
    return items.filter((entry) => !entry.ended_at).map((entry) => `${entry.status} ${entry.pools.join("+")}`);
  }

  /** Types into the search box, and waits until just these courses are listed. */
  async function search(page, words, courses) {
    await page.getByRole("searchbox").fill("");
    await page.getByRole("searchbox").pressSequentially(words);
    await listed(page, courses);
  }

  async function listed(page, courses) {
    const headings = () => page.locator("#results h2").allTextContents();
    await until(`results to be ${courses}`, async () => (await headings()).join() === courses.join());
  }

  it("takes a student from signing in to a seat that another gave up", async (t) => {
    const term = await openTerm({ opens_at: new Date(Date.now() + 3_600_000).toISOString(), fair_opening: false });
    const ana = await signIn(t, term, "ana");
    await sees(ana, "No courses yet");
    await assertFlawless(ana);

    await press(ana, "Courses");
    await search(ana, "calclus", ["MATH 200 Calculus"]);
    await search(ana, "cs101", ["CS 101 Programming"]);
    await assertFlawless(ana);
    await press(ana, "Add CS 101 Section A");
    await press(ana, "Add to cart");
    await ana.goto(`${term.url}/enroll/BIO110-A`);
    await ana.getByLabel("With which lab section?").selectOption("BIO110-L2");
    await assertFlawless(ana);
    await press(ana, "Add to cart");
    assert.deepEqual(await ana.locator(".course .verdict").allTextContents(), ["Ready", "Ready"]);
    assert.match(await ana.getByRole("timer").textContent(), /^in 00:59:\d\d$/);

    await press(ana, "Submit cart");
    await sees(ana, "Not yet Spring term opens on");
    await assertFlawless(ana);
    assert.deepEqual(await standing(term, "ana"), []);
    await term.change({ opens_at: new Date().toISOString() });
    await ana.reload();
    await sees(ana, "All done");
    await ana.reload();
    await sees(ana, "All done");
    assert.deepEqual(await standing(term, "ana"), ["joined CS101-A", "joined BIO110-A+BIO110-L2"]);

    await ana.goto(`${term.url}/enroll/MATH200-A`);
    await press(ana, "Enroll now");
    await sees(ana, "MATH 200 (MATH200-A) clashes with CS 101 (CS101-A) on Monday at 10:00.");
    await sees(ana, "Swap it for CS 101 (CS101-A)?");
    await assertFlawless(ana);
    await press(ana, "Swap");
    await sees(ana, "You're enrolled in MATH 200 (MATH200-A).");

    const ben = await signIn(t, term, "ben");
    await ben.goto(`${term.url}/enroll/ART150-A`);
    await press(ben, "Enroll now");
    await ana.goto(`${term.url}/catalog/ART150-A`);
    await sees(ana, "Drawing <b>& Ink</b>");
    await sees(ana, "1 of 1 taken");
    await assertFlawless(ana);
    await press(ana, "Enroll or add to cart");
    await press(ana, "Join the line");
    await sees(ana, "You're #1 in line for ART 150 (ART150-A).");
    await assertFlawless(ana);

    await press(ben, "Drop ART 150 (ART150-A)");
    await sees(ben, "With 1 student in line, your seat will be taken at once.");
    await assertFlawless(ben);
    await press(ben, "Drop");
    await sees(ben, "You have left ART 150 (ART150-A).");
    const mail = await stage.mailpit.mail(term.address("ana"), /^You're enrolled in ART 150/);
    await ana.goto(mail.link("/schedule"));
    await sees(ana, "13 credits");
    assert.deepEqual(await standing(term, "ana"), ["joined BIO110-A+BIO110-L2", "joined MATH200-A", "joined ART150-A"]);
    assert.equal(await ana.locator(".week .block").count(), 5);

    await press(ana, "Email me my schedule");
    assert.match((await stage.mailpit.mail(term.address("ana"), /^Your schedule/)).text, /Calculus, Mon Fri 10:00–10:50/);
    const [download] = await Promise.all([ana.waitForEvent("download"), ana.getByText("Add to calendar").click()]);
    assert.match(await readFile(await download.path(), "utf8"), /DTSTART;TZID=Europe\/London:20270111T100000/);
  });

  it("narrows a search by day, time and open seats", async (t) => {
    const term = await openTerm();
    await term.add("guest", { pools: ["ART150-A"] });
    const page = await stage.page(t);
    await page.goto(term.url);
    await press(page, "Find courses");
    await search(page, "abara", ["CS 101 Programming"]);
    await search(page, "zzz", ["Nothing matches"]);
    await page.getByRole("searchbox").fill("");
    await page.getByText("Days, times and open seats").click();
    await page.getByLabel("Mon").check();
    await page.getByLabel("Fri").check();
    await listed(page, ["ART 150 Drawing <b>& Ink</b>", "MATH 200 Calculus"]);
    await page.getByLabel("Not before").selectOption("12:00");
    await listed(page, ["ART 150 Drawing <b>& Ink</b>"]);
    await page.getByLabel("Only sections with seats").check();
    await listed(page, ["Nothing matches"]);
    await page.reload();
    assert.ok(await page.getByLabel("Fri").isChecked());
    await assertFlawless(page);
  });

  it("works without JavaScript: a backup, a swap that waits, variable credits and a reason", async (t) => {
    const term = await openTerm();
    const other = await term.add("guest", { pools: ["BIO110-A", "BIO110-L1"] });
    const cy = await signIn(t, term, "cy", { javaScriptEnabled: false });
    await cy.goto(`${term.url}/catalog`);
    await cy.getByRole("searchbox").fill("bio 110");
    await press(cy, "Search");
    await press(cy, "Add BIO 110 Lab L1");
    await cy.getByLabel("With which lecture section?").selectOption("BIO110-A");
    await cy.getByLabel("Wait if full").check();
    await cy.getByLabel("Backup section").selectOption("BIO110-L2");
    await press(cy, "Add to cart");
    await cy.goto(`${term.url}/enroll/CS490-A`);
    await cy.getByLabel("Credits, from 1 to 4").fill("2.5");
    await press(cy, "Add to cart");
    await cy.getByLabel("All or nothing").check();
    await press(cy, "Submit cart");
    await sees(cy, "Enrolled in your backup");
    await press(cy, "See your schedule");
    await sees(cy, "7.5 credits");
    await sees(cy, "You keep BIO 110 (BIO110-L2, BIO110-A) until this seat is yours.");

    await term.student("cy", { holds: ["library fine"] });
    await term.post(`entries/${other.id}/cancel`);
    await cy.reload();
    await sees(cy, "You keep your place, but are passed over for now.A hold must be cleared first: library fine.");
    await term.student("cy");
    assert.deepEqual(await standing(term, "cy"), ["joined BIO110-L1+BIO110-A", "joined CS490-A"]);
  });

  it("counts down to the opening", async (t) => {
    const term = await openTerm();
    const dee = await signIn(t, term, "dee");
    await term.student("dee", { opens_at: new Date(Date.now() + 2_500).toISOString() });
    await press(dee, "Cart");
    await dee.getByText("Your registration is open").waitFor();
  });

  it("says that it is busy, and retries by itself with the same key", async (t) => {
    const term = await openTerm();
    const eve = await signIn(t, term, "eve");
    await eve.goto(`${term.url}/enroll/CS101-A`);
    const keys = [];
    eve.on("request", (request) => keys.push(...new URLSearchParams(request.postData() ?? "").getAll("idempotency_key")));
    const stall = await stage.seatline.stall();
    t.after(() => stall.stop());
    await press(eve, "Enroll now");
    await eve.getByText("We'll try again for you").waitFor();
    await stall.stop();
    await eve.getByText("You're enrolled in CS 101 (CS101-A).").waitFor();
    assert.ok(keys.length >= 2);
    assert.equal(new Set(keys).size, 1);
    assert.deepEqual(await standing(term, "eve"), ["joined CS101-A"]);
  });
});
