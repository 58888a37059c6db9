// Each preset through a week in which plans change, an address bounces and staff write to everyone.

import { describe, it } from "node:test";

import { assertFlawless } from "./stage/flaws.js";
import { confirm, press, sees, signUp } from "./stage/guest.js";
import { setStage } from "./stage/index.js";
import { BOUNCE_PASSWORD, Week } from "./stage/week.js";

describe("a week", () => {
  const stage = setStage({ env: { SEATLINE_BOUNCE_PASSWORD: BOUNCE_PASSWORD } });

  it("of a launch", async (t) => {
    const milestones = [{ referrals: 1, reward: "A month free" }];
    const week = await Week.begin(stage, t, { milestones, leaderboard: true, organisation: "Orbit Labs" });
    const { list, office, guest } = week;

    await week.day(async () => {
      await guest.setContent('<b style="font: bold 40px serif; color: teal">Orbit</b>');
      const logo = { name: "logo.png", mimeType: "image/png", buffer: await guest.locator("b").screenshot() };
      await week.openScreen("images");
      await office.getByLabel("New logo").setInputFiles(logo);
      await Promise.all([office.waitForEvent("load"), office.getByRole("button", { name: "Upload" }).first().click()]);
      await assertFlawless(office);
      await list.add("bne");
      await signUp(guest, list.url, list.address("ana"));
      await confirm(guest, stage.mailpit, list.address("ana"));
    });
    await week.day(async () => {
      await list.add("cy", { referred_by: (await list.entry("ana")).referral_code });
      await list.patch(`entries/${(await list.entry("ana")).id}`, { name: "Ana" });
      await guest.reload();
      await assertFlawless(guest);
      await press(guest, "Change my request");
      await guest.getByLabel("Show my name on the public leaderboard").check();
      await press(guest, "Save changes");
      await guest.goto(`${list.url}/leaderboard`);
      await sees(guest, "Ana 1 friend");
      await assertFlawless(guest);
    });
    await week.day(async () => {
      await week.bounce("bne");
      await week.preview("We open a week later", "We now let the first people in on 9 March.");
      await assertFlawless(office);
      await press(office, "Send to 2 people");
    });
    await week.day(() => list.post("invites", { count: 1 }));
    await week.day(() => week.correct("bne", "ben"));
    await week.day(async () => {
      await list.post("invites", { count: 1 });
      await week.follow("ana", /invited/, "/offer/");
      await press(guest, "Accept");
    });
    await week.day(async () => {
      await week.openScreen("archive");
      await assertFlawless(office);
      await press(office, "Archive it");
    });

    await week.assertMail({
      ana: [/^Confirm/, /^You're #2/, /earned: A month free/, /on 9 March/, /^You're invited/, /^You're in/],
      bne: [/^You're #1/],
      ben: [/^Your link.*You're #1/, /^You're invited/, /^Your wait has ended/],
      cy: [/^You're #3/, /on 9 March/, /^Your wait has ended/],
    });
  });

  it("of an event", async (t) => {
    const week = await Week.begin(stage, t, { name: "The Tempest", preset: "event" });
    const { list, office, guest } = week;
    await list.post("pools", { code: "stalls", title: "Stalls", capacity: 4, starts_at: "2099-03-06T19:30:00Z" });

    await week.day(async () => {
      await list.add("ana", { party_size: 4 });
      for (const name of ["ben", "cy", "dii"]) await list.add(name, { party_size: 2 });
    });
    await week.day(async () => {
      await week.bounce("dii");
      await week.openScreen("pools/1/edit");
      await office.getByLabel("Starts at").fill("2099-03-07T19:30");
      await press(office, "Save");
      await sees(office, "This changes the time or place for 4 people");
      await assertFlawless(office);
      await Promise.all([office.waitForEvent("load"), office.locator("main form button").first().click()]);
    });
    await week.day(() => week.correct("dii", "di"));
    await week.day(async () => {
      await week.follow("ana", /new time/, "/status/");
      await press(guest, "Change my request");
      await guest.getByLabel("Party size").fill("2");
      await assertFlawless(guest);
      await press(guest, "Save changes");
    });
    await week.day(async () => {
      await week.follow("ben", /holding/, "/offer/");
      await press(guest, "Decline");
      await assertFlawless(guest);
      await press(guest, "Yes, decline it");
    });
    await week.day(async () => {
      await week.follow("cy", /holding/, "/offer/");
      await press(guest, "Accept");
    });
    await week.day(() => week.announce("Use the side door", "The foyer is being painted.", 3));
    await assertFlawless(office);

    const [moved, offered] = [/Now: Saturday 7 March .* Was: Friday 6 March/, /^We're holding.*Saturday 7 March/];
    await week.assertMail({
      ana: [/^You're in.*Friday 6 March.*Party of 4/, moved, /side door/],
      ben: [/^You're #1/, moved, offered],
      cy: [/^You're #2/, moved, offered, /^You're in.*Saturday 7 March/, /side door/],
      dii: [/^You're #3/],
      di: [/^Your link.*Saturday 7 March.*You're #3/, /side door/],
    });
  });

  it("of a restaurant", async (t) => {
    const week = await Week.begin(stage, t, { name: "Osteria", preset: "restaurant" });
    const { list, office, guest } = week;
    await list.post("pools", { code: "4", capacity: 1, counts: "parties", max_party: 6 });
    const tap = async (name, outcome) => {
      await office.locator("html:not(.settling)").waitFor();
      await office.getByRole("button", { name }).first().click();
      await office.locator("main").getByText(outcome).first().waitFor();
    };

    await week.day(async () => {
      await guest.goto(list.url);
      await guest.getByLabel("Name").fill("Ana");
      await guest.getByLabel("Email address").fill(list.address("ana"));
      await guest.getByLabel("Party size").fill("4");
      await assertFlawless(guest);
      await press(guest, "Join the list");
      for (const name of ["Ben", "Cy"]) await list.add(name.toLowerCase(), { name, party_size: 2 });
    });
    await week.day(async () => {
      await press(guest, "Change my request");
      await guest.getByLabel("Party size").fill("5");
      await press(guest, "Save changes");
      await week.openScreen(`entries/${(await list.entry("ben")).number}/request`);
      await office.getByLabel("Party size").fill("3");
      await assertFlawless(office);
      await Promise.all([office.waitForEvent("load"), office.locator("main form button").first().click()]);
    });
    await week.day(async () => {
      await week.bounce("cy");
      await week.announce("The kitchen closes early", "Last orders are at nine tonight.", 2);
    });
    await week.day(async () => {
      await week.openScreen("stand");
      await office.locator("summary", { hasText: "More for Ana" }).click();
      await tap(/^You're next/, "Told that they are next");
      await assertFlawless(office);
    });
    await week.day(() => tap(/^Call next: Ana, party of 5, for Table 4/, "Held for Ana"));
    await week.day(() => tap("Seat Ana", /Ana.*seated/));
    await week.day(async () => list.post(`entries/${(await list.entry("ben")).id}/cancel`));

    await week.assertMail({
      ana: [/^You're #1.*Party of 4/, /Last orders/, /^You're next.*Party of 5/, /^Your table is ready/],
      ben: [/^You're #2/, /Now: Party of 3 Was: Party of 2/, /Last orders/, /^You're no longer on the list/],
      cy: [/^You're #3/],
    });
  });

  it("of a clinic", async (t) => {
    const week = await Week.begin(stage, t, { name: "Riverside Surgery", preset: "clinic", offer_to: 2 });
    const { list, office, guest } = week;
    const slot = (code, starts_at) => list.post("pools", { code, capacity: 1, starts_at });

    await week.day(() => list.add("ana", { name: "Ana" }));
    await week.day(() => slot("friday", "2099-03-06T10:00:00Z"));
    await week.day(async () => {
      await week.follow("ana", /offer/, "/offer/");
      await press(guest, "Accept");
    });
    await week.day(() => list.patch("pools/friday", { starts_at: "2099-03-06T15:00:00Z" }));
    await week.day(async () => {
      await week.follow("ana", /new time/, "/status/");
      await assertFlawless(guest);
      await press(guest, "Wait for an earlier time");
      await assertFlawless(guest);
      await press(guest, "Wait for an earlier time");
      for (const name of ["Ben", "Cy"]) await list.add(name.toLowerCase(), { name });
    });
    await week.day(async () => {
      await week.bounce("cy");
      await slot("monday", "2099-03-02T09:00:00Z");
      await week.openScreen("reception");
      await assertFlawless(office);
    });
    await week.day(async () => {
      await week.follow("ana", /offer/, "/offer/");
      await assertFlawless(guest);
      await press(guest, "Accept");
    });
    await week.day(() => week.announce("The car park is shut", "Please park in Mill Lane this week.", 2));
    await office.goto(`${stage.seatline.url}/staff`);
    await assertFlawless(office);

    await week.assertMail({
      ana: [
        /nothing is booked yet/,
        /^You have an offer.*Friday 6 March 2099 at 10:00/,
        /^Your appointment is booked/,
        /Now: Friday 6 March 2099 at 15:00 GMT Was: Friday 6 March 2099 at 10:00/,
        /You keep your booking/,
        /^You have an offer.*Monday 2 March.*you give up the booking/,
        /^Your appointment is booked.*Monday 2 March.*takes the place/,
        /Mill Lane/,
      ],
      ben: [
        /nothing is booked yet/,
        /^You have an offer.*Monday 2 March/,
        // One change makes these two, so either may arrive first.
        [/^You have an offer.*Friday 6 March/, /^That offer is no longer open.*Monday 2 March/],
        /Mill Lane/,
      ],
      cy: [/nothing is booked yet/],
    });
  });

  it("of admissions", async (t) => {
    const week = await Week.begin(stage, t, { name: "Lakeside schools", preset: "admissions" });
    const { list, guest } = week;
    await list.post("pools", { code: "north", title: "North Primary", capacity: 1 });
    await list.post("pools", { code: "south", title: "South Primary", capacity: 0 });
    await list.post("draw");

    await week.day(async () => {
      await list.add("pat", { applicant: "Mia Lee", choices: ["north"] });
      await list.add("lou", { applicant: "Leo Roy", choices: ["south"] });
      await list.add("sma", { applicant: "Kit Day", choices: ["south"] });
    });
    await week.day(async () => {
      await week.follow("pat", /./, "/status/");
      await press(guest, "Change my request");
      await guest.getByLabel("First choice").selectOption("South Primary");
      await guest.getByLabel("Second choice").selectOption("North Primary");
      await assertFlawless(guest);
      await press(guest, "Save changes");
    });
    await week.day(async () => {
      await week.bounce("sma");
      await week.announce("The draw is now on Friday", "It was to be on Wednesday. You need do nothing.", 2);
    });
    await week.day(() => week.correct("sma", "sam"));
    await week.day(async () => {
      await list.post("draw/close");
      await list.post("draw/run");
    });
    await week.day(() => list.patch("pools/north", { starts_at: "2099-09-07T08:00:00Z" }));
    await week.day(async () => {
      await week.follow("pat", /holding/, "/offer/");
      await press(guest, "Accept");
    });

    await week.assertMail({
      pat: [/^We have your entry/, /on Friday/, /^We're holding.*North/, /Now: Monday 7 September/, /^You're in.*North/],
      lou: [/^We have your entry/, /on Friday/, /^You're on the waiting list.*South/],
      sma: [/^We have your entry/],
      sam: [/^Your link.*Kit Day/, /^You're on the waiting list.*South/],
    });
  });
});
