// A week in the life of a list: its staff's browser, a guest's, and what every week has in it.

import assert from "node:assert/strict";

import { press, sees } from "./guest.js";
import { signInStaff } from "./staff.js";

export const BOUNCE_PASSWORD = "a password for the mail provider";

export class Week {
  static async begin(stage, t, settings) {
    const [list, office, guest] = [await stage.seatline.list(settings), await stage.page(t), await stage.page(t)];
    await signInStaff(office, stage.seatline);
    return Object.assign(new Week(), { stage, list, office, guest });
  }

  /** Mail that is out of date before it leaves is not sent, so each day's goes out before the next begins. */
  async day(events) {
    const result = await events();
    await this.stage.seatline.outboxEmptied();
    return result;
  }

  openScreen(path = "") {
    return this.office.goto(`${this.stage.seatline.url}/staff/lists/${this.list.slug}${path && "/"}${path}`);
  }

  async follow(name, subject, fragment) {
    await this.guest.goto((await this.stage.mailpit.mail(this.list.address(name), subject)).link(fragment));
  }

  async bounce(name) {
    const response = await fetch(`${this.stage.seatline.url}/bounces/postmark`, {
      method: "POST",
      headers: { authorization: `Basic ${btoa(`postmark:${BOUNCE_PASSWORD}`)}`, "content-type": "application/json" },
      body: JSON.stringify({ RecordType: "Bounce", Type: "HardBounce", Email: this.list.address(name) }),
    });
    assert.equal(response.status, 200);
    await this.openScreen();
    await sees(this.office, this.list.address(name));
  }

  async correct(name, rightName) {
    await this.list.patch(`entries/${(await this.list.entry(name)).id}`, { email: this.list.address(rightName) });
  }

  async preview(subject, message) {
    await this.openScreen("announcements/new");
    await this.office.getByLabel("Subject").fill(subject);
    await this.office.getByLabel("Message").fill(message);
    await press(this.office, "Preview");
  }

  async announce(subject, message, count) {
    await this.preview(subject, message);
    await press(this.office, `Send to ${count} people`);
  }

  /** For each guest, every message in order, as a pattern for its subject and text. An array may come in any order. */
  async assertMail(expected) {
    for (const [name, patterns] of Object.entries(expected)) {
      const inbox = await this.stage.mailpit.inbox(this.list.address(name));
      const letters = inbox.map(({ subject, text }) => `${subject} ${text}`.replace(/\s+/g, " "));
      const all = `${name} got:\n${letters.join("\n")}`;
      for (const together of patterns.map((pattern) => [pattern].flat())) {
        const next = letters.splice(0, together.length);
        for (const pattern of together) assert.ok(next.some(pattern.test, pattern), `${pattern} is not next. ${all}`);
      }
      assert.deepEqual(letters, [], all);
    }
  }
}
