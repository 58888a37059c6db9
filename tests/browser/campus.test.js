// A student, an instructor and an adviser, on a real university's catalog.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, it } from "node:test";

import { assertFlawless } from "./stage/flaws.js";
import { press, sees } from "./stage/guest.js";
import { setStage } from "./stage/index.js";
import { locate } from "./stage/program.js";
import { signInStaff } from "./stage/staff.js";
import { until } from "./stage/until.js";

const COURSES = ["CSCI-1100", "MATH-1010", "PHYS-1100", "PSYC-1200", "ARTS-1200"];
const BY_PERMISSION = "ARTS-1200";

describe("a campus", () => {
  const stage = setStage();

  async function openTerm() {
    assert.ok(process.env.SEATLINE_CATALOGS, "SEATLINE_CATALOGS must name the folder of catalogs");
    const opening = new Date(Date.now() + 3_600_000).toISOString();
    const term = await stage.seatline.list({ name: "Fall term", preset: "term", opens_at: opening, max_credits: 21 });
    const file = `${process.env.SEATLINE_CATALOGS}/rpi/fall-2023.csv`;
    const command = ["import", "catalog", file, `--list=${term.slug}`, `--data=${stage.seatline.folder}`];
    execFileSync(locate("SEATLINE_BINARY"), command, { env: {}, stdio: "pipe" });
    const sections = await until("the catalog", async () => {
      const { items } = await term.get(`pools?q=${BY_PERMISSION}`);
      return items.length > 0 && items.filter((pool) => pool.course === BY_PERMISSION);
    });
    for (const { code } of sections) {
      await term.patch(`pools/${code}`, { permission_required: true, instructor_emails: [term.address("prof")] });
    }
    return term;
  }

  async function signIn(t, term, name, url, options) {
    const page = await stage.page(t, options);
    await page.goto(url);
    await page.getByLabel("Email address").fill(term.address(name));
    await press(page, "Email me a link");
    await page.goto((await stage.mailpit.mail(term.address(name), /^Sign in/)).link("/sign-in/"));
    await press(page, "Sign in");
    return page;
  }

  it("takes a student from a plan, by way of an instructor's phone, to five courses", async (t) => {
    const term = await openTerm();
    await term.student("ana", { name: "Ana Souza", advisers: [term.address("prof")], completed: ["WRIT-1110"] });
    const ana = await signIn(t, term, "ana", `${term.url}/plan`);
    await ana.getByLabel("Add a course").fill("computer science I");
    await press(ana, "Add");
    await assertFlawless(ana);
    await press(ana, `Add ${COURSES[0]}`);
    for (const course of COURSES.slice(1)) {
      await ana.getByLabel("Add a course").fill(course);
      await press(ana, "Add");
    }
    await ana.getByText("Block out a time, such as a job").click();
    await ana.getByLabel("Tue", { exact: true }).check();
    await ana.getByLabel("Fri", { exact: true }).check();
    await ana.getByLabel("From", { exact: true }).fill("07:00");
    await ana.getByLabel("Until", { exact: true }).fill("10:00");
    await assertFlawless(ana);
    await press(ana, "Keep this time free");
    await sees(ana, `You cannot take ${BY_PERMISSION} as things stand.`);
    await press(ana, "Plan as if it were approved");
    await sees(ana, "Plan 1 of 20");
    await press(ana, "Next");
    await sees(ana, "Plan 2 of 20");
    await assertFlawless(ana);

    await press(ana, "Put this plan in my cart");
    await press(ana, "Enter my cart");
    await ana.getByText("Your week with this cart").click();
    await assertFlawless(ana);
    await term.change({ opens_at: new Date().toISOString() });
    assert.match((await stage.mailpit.mail(term.address("ana"), /^What you got/)).text, /needs permission/);
    await ana.reload();
    await ana.getByRole("link", { name: /^Ask for an exception/ }).click();
    await ana.getByLabel("Why you are asking").fill("I have drawn for years, and can bring a portfolio.");
    await assertFlawless(ana);
    await press(ana, "Send request");
    await sees(ana, "Awaiting an answer");

    const registrar = await stage.page(t);
    await signInStaff(registrar, stage.seatline);
    for (const path of ["registrar/readiness", "registrar/unsettled", "petitions?view=open"]) {
      await registrar.goto(`${stage.seatline.url}/staff/lists/${term.slug}/${path}`);
      await assertFlawless(registrar);
    }
    await registrar.getByRole("link", { name: /ARTS-1200/ }).click();
    await sees(registrar, "bring a portfolio");
    await assertFlawless(registrar);

    const link = (await stage.mailpit.mail(term.address("prof"), /^A student is waiting/)).link("/faculty");
    const prof = await signIn(t, term, "prof", link);
    await prof.getByLabel("Reply to the student").fill("Welcome. Bring it along.");
    await assertFlawless(prof);
    await prof.setViewportSize({ width: 360, height: 740 });
    await press(prof, "Approve Ana Souza");
    await sees(prof, "Ana Souza is enrolled");

    const told = await stage.mailpit.mail(term.address("ana"), /^Your request was approved/);
    assert.match(told.text, /Bring it along[^]*You're enrolled in ARTS-1200/);
    const seats = (await term.entries()).filter((entry) => entry.status === "joined").flatMap((entry) => entry.granted);
    const sections = await Promise.all(seats.map((code) => term.get(`pools/${code}`)));
    assert.deepEqual(sections.map((section) => section.course).sort(), [...COURSES].sort());
    const isAtWork = ({ days, start, end }) =>
      days.some((day) => ["tue", "fri"].includes(day)) && start < "10:00" && end > "07:00";
    assert.deepEqual(sections.flatMap((section) => section.meetings).filter(isAtWork), []);
    await ana.reload();
    await assertFlawless(ana);

    await prof.goto(`${term.url}/faculty/sections/${sections.find((it) => it.course === BY_PERMISSION).code}`);
    await press(prof, "Make a code");
    await prof.getByText("Write to the class").click();
    await assertFlawless(prof);
    await press(prof, "Advisees");
    await press(prof, "Ana Souza");
    await assertFlawless(prof);
    for (const language of ["de", "ar"]) {
      await ana.goto(`${term.url}/plan?lang=${language}`);
      await assertFlawless(ana);
    }
  });
});
