// Every kind of page, and how a guest comes to it.

import { confirm, press, sees, signUp } from "./guest.js";
import { lapsedOffer } from "./lapse.js";
import { Seatline } from "./seatline.js";

const ORBIT = {
  description: "The calendar that plans around your team's time zones. We let new people in every week.",
};

async function launch({ seatline }, settings = {}) {
  const list = await seatline.list({ ...ORBIT, ...settings });
  await list.crowd(23);
  return list;
}

async function concert({ seatline }) {
  const description = "Late Beethoven, by candlelight. One night only.";
  const list = await seatline.list({
    name: "A string quartet at the Old Mill",
    preset: "event",
    accent_color: "#b4532a",
    description,
  });
  await list.post("pools", { code: "stalls", title: "Stalls", capacity: 2, starts_at: "2099-05-14T18:30:00Z" });
  await list.post("pools", { code: "balcony", title: "Balcony", capacity: 24 });
  return list;
}

async function restaurant({ seatline }) {
  const list = await seatline.list({ name: "Trattoria Lúcia", preset: "restaurant", accent_color: "#15803d" });
  await list.post("pools", { code: "tables", capacity: 0, counts: "parties" });
  return list;
}

/** Ana's mail about her offer of two seats that came free. */
async function concertOffer(stage) {
  const list = await concert(stage);
  const holder = await list.add("ben", { pools: ["stalls"], party_size: 2 });
  const ana = await list.add("ana", { pools: ["stalls"], party_size: 2 });
  await list.post(`entries/${holder.id}/cancel`);
  return stage.mailpit.mail(ana.email, /holding a seat/);
}

/** The first mail to Ana, on a new launch list. */
async function firstMail(stage, fields, settings) {
  const ana = await (await launch(stage, settings)).add("ana", fields);
  return stage.mailpit.mail(ana.email, /./);
}

async function stoppedAfter(t, starting) {
  const seatline = await starting;
  t.after(() => seatline.stop());
  return seatline;
}

async function unlock(page, seatline, key) {
  await page.goto(`${seatline.url}/mailbox`);
  await page.getByLabel("API key").fill(key);
  await press(page, "Open the mailbox");
}

const UNCONFIRMED = { confirmed: false };
const UNBROKEN_NAME = "Donaudampfschifffahrtsgesellschaftskapitänsanwärterprüfung";

export const SCENES = {
  async join(page, stage) {
    await page.goto((await launch(stage)).url);
    await sees(page, "23 already in line");
  },
  async "join with errors"(page, stage) {
    await signUp(page, (await launch(stage)).url, "ana@");
    await sees(page, "Enter an email address, like name@example.com.");
  },
  async "join when closed"(page, { seatline }) {
    await page.goto((await seatline.list({ ...ORBIT, open: false })).url);
    await sees(page, "closed to new signups");
  },
  async "join an event"(page, stage) {
    await page.goto((await concert(stage)).url);
    await sees(page, "Balcony");
  },
  async "join a restaurant"(page, stage) {
    await page.goto((await restaurant(stage)).url);
    await sees(page, "Party size");
  },
  async "join with a long name and a pale accent"(page, stage) {
    await page.goto((await launch(stage, { name: UNBROKEN_NAME, accent_color: "#ffffff" })).url);
    await sees(page, UNBROKEN_NAME);
  },
  async thanks(page, stage) {
    await signUp(page, (await launch(stage)).url, "ana.lima@example.com");
    await sees(page, "Check your email");
  },
  async "thanks without SMTP"(page, _, t) {
    const seatline = await stoppedAfter(t, Seatline.serve({}));
    await signUp(page, (await launch({ seatline })).url, "ana@example.com");
    await sees(page, "not delivering mail");
  },
  async confirm(page, stage) {
    await page.goto((await firstMail(stage, UNCONFIRMED)).link("/confirm/"));
    await sees(page, "One more click");
  },
  async "status unconfirmed"(page, stage) {
    await page.goto((await firstMail(stage, UNCONFIRMED)).link("/status/"));
    await sees(page, "Your provisional place");
  },
  async "status waiting"(page, stage) {
    await page.goto((await firstMail(stage)).link("/status/"));
    await sees(page, "You're #24. Refer 3 friends");
  },
  async "status with a referral and a dark accent"(page, stage) {
    const list = await launch(stage, { accent_color: "#000000" });
    const ana = await list.add("ana", UNCONFIRMED);
    await list.add("ben", { referred_by: ana.referral_code });
    await confirm(page, stage.mailpit, ana.email);
    await sees(page, "1 friend");
  },
  async "status at a restaurant"(page, stage) {
    await page.goto((await restaurant(stage)).url);
    await page.getByLabel("Phone number").fill("+1 415 555 0123");
    await page.getByLabel("Party size").fill("4");
    await press(page, "Join the list");
    await sees(page, "Party of 4");
  },
  async "status invited"(page, stage) {
    const list = await launch(stage, { activation_url: `${stage.seatline.url}/activate?token={token}` });
    const ana = await list.add("ana");
    const mail = await stage.mailpit.mail(ana.email, /in line/);
    await list.invite(ana);
    await page.goto(mail.link("/status/"));
    await sees(page, "You're invited");
  },
  async "status joined"(page, stage) {
    await page.goto((await concertOffer(stage)).link("/offer/"));
    await press(page, "Accept");
    await sees(page, "You're in");
  },
  async offer(page, stage) {
    await page.goto((await concertOffer(stage)).link("/offer/"));
    await sees(page, "We're holding a seat for you");
  },
  async "offer ended"(page, stage) {
    await page.goto((await lapsedOffer(stage)).offer.link("/offer/"));
    await sees(page, "This offer has ended");
  },
  async leave(page, stage) {
    await page.goto((await firstMail(stage)).link("/status/"));
    await press(page, "Leave the list");
    await sees(page, "Give up your place?");
  },
  async "lost link"(page, stage) {
    await page.goto(`${(await launch(stage)).url}/link`);
    await sees(page, "Get your link again");
  },
  async unsubscribe(page, stage) {
    await page.goto((await firstMail(stage)).link("/unsubscribe/"));
    await sees(page, "Unsubscribe from updates?");
  },
  async "not found"(page, { seatline }) {
    await page.goto(`${seatline.url}/status/mistyped`);
    await sees(page, "We can't find that page");
  },
  async "demo tour"(page, _, t) {
    await page.goto((await stoppedAfter(t, Seatline.demo())).url);
    await sees(page, "Be the operator");
  },
  async "mailbox locked"(page, { seatline }) {
    await unlock(page, seatline, "mistyped");
    await sees(page, "not one of this site's keys");
  },
  async mailbox(page, _, t) {
    const seatline = await stoppedAfter(t, Seatline.serve({}));
    const list = await launch({ seatline });
    await list.invite(await list.add("ben"));
    await list.add("ana", UNCONFIRMED);
    await unlock(page, seatline, seatline.key);
    await sees(page, "Nothing is being delivered");
  },
  async "mail to confirm"(page, stage) {
    await page.setContent((await firstMail(stage, UNCONFIRMED)).html);
    await sees(page, "Confirm my place");
  },
  async "mail with an offer"(page, stage) {
    await page.setContent((await concertOffer(stage)).html);
    await sees(page, "Accept or decline");
  },
  async "mail with a long name and a pale accent"(page, stage) {
    await page.setContent((await firstMail(stage, {}, { name: UNBROKEN_NAME, accent_color: "#ffffff" })).html);
    await sees(page, UNBROKEN_NAME);
  },
};
