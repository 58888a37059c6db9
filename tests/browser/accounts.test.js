import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { assertFlawless } from "./stage/flaws.js";
import { setStage } from "./stage/index.js";
import { PASSWORD } from "./stage/staff.js";

describe("staff accounts", () => {
  const stage = setStage();

  it("go from the printed link to a team, a key and the record of it, on flawless pages", async (t) => {
    const { seatline } = stage;
    const page = await stage.page(t);
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const follow = (name) => page.getByRole("link", { name, exact: true }).click();
    const reach = async (name) => {
      await page.getByRole("heading", { name, level: 1 }).waitFor();
      await assertFlawless(page);
    };
    const list = await seatline.list();
    await list.crowd(3);

    await page.goto(`${seatline.url}/staff`);
    await reach("Set up Seatline");
    await page.goto(seatline.log.match(/http:\S+\/staff\/setup\/\S+/)[0]);
    await reach("Welcome to Seatline");
    await page.getByLabel("Your name").fill("Dana");
    await page.getByLabel("Email address").fill("dana@example.org");
    await page.getByLabel("Password").fill(PASSWORD);
    await press("Create account");

    await follow("Team");
    await page.getByLabel("Name").fill("Eli");
    await page.getByLabel("Email address").fill("eli@example.org");
    await press("Add to team");
    await page.getByRole("status").waitFor();
    await reach("Team");
    await follow("Eli");
    await reach("Eli");

    await follow("API keys");
    await reach("API keys");
    await page.getByLabel("Name").fill("Charts");
    await press("Create key");
    await reach("Your new key");
    await follow("Done");
    await page.getByRole("link", { name: "Revoke" }).first().click();
    await reach("Revoke this key?");
    await press("Revoke key");

    await follow("Activity");
    await reach("Activity");
    assert.match(await page.locator("tbody tr").first().innerText(), /Dana\s+Revoked the API key Charts/);

    await page.goto(`${seatline.url}/staff/account`);
    await reach("Your account");
    await press("Sign out everywhere");
    await page.getByLabel("Email address").fill("dana@example.org");
    await page.getByLabel("Password").fill("not the password");
    await press("Sign in");
    await page.getByRole("alert").waitFor();
    await reach("Sign in");
    await follow("Forgot your password?");
    await reach("Reset your password");
    await page.getByLabel("Email address").fill("dana@example.org");
    await press("Email me a link");

    const mail = await stage.mailpit.mail("dana@example.org", /Reset your password/);
    await page.goto(mail.link("/staff/password/"));
    await reach("Choose a password");
    await page.getByLabel("New password").fill(`${PASSWORD} anew`);
    await press("Save and sign in");
    await page.getByRole("link", { name: "Orbit" }).waitFor();
  });
});
