// Chromium's virtual authenticator, and an authenticator app that shares no code with the server.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { describe, it } from "node:test";

import { TOTP } from "otpauth";

import { assertFlawless } from "./stage/flaws.js";
import { setStage } from "./stage/index.js";
import { PASSWORD, signInStaff } from "./stage/staff.js";

// A passkey belongs to a name, so the public URL must be known before the server starts.
const probe = createServer().listen(0, "127.0.0.1");
await once(probe, "listening");
const { port } = probe.address();
await once(probe.close(), "close");
const url = `http://localhost:${port}`;

describe("a second factor", () => {
  const stage = setStage({ env: { SEATLINE_LISTEN: `127.0.0.1:${port}`, SEATLINE_PUBLIC_URL: url } });

  it("is a passkey, an app's code or a recovery code, on flawless pages", async (t) => {
    stage.seatline.url = url;
    const page = await stage.page(t);
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const reach = async (name) => {
      await page.getByRole("heading", { name, level: 1 }).waitFor();
      await assertFlawless(page);
    };
    const signInAgain = async () => {
      await page.context().clearCookies();
      await page.goto(`${url}/staff/account/sessions`);
      await page.getByLabel("Email address").fill("dana@example.org");
      await page.getByLabel("Password").fill(PASSWORD);
      await press("Sign in");
      await reach("Confirm that it is you");
    };
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("WebAuthn.enable");
    const { authenticatorId } = await devtools.send("WebAuthn.addVirtualAuthenticator", {
      options: { protocol: "ctap2", transport: "internal", hasResidentKey: true, hasUserVerification: true, isUserVerified: true },
    });
    await signInStaff(page, stage.seatline, { email: "dana@example.org" });

    await page.goto(`${url}/staff/account/factors`);
    await reach("Second factors");
    await press("Add a passkey");
    await reach("Your recovery codes");
    const [recovery] = (await page.locator("pre").innerText()).split("\n");

    await page.goto(`${url}/staff/account/factors/app`);
    await reach("Add an authenticator app");
    const app = new TOTP({ secret: await page.locator("pre").innerText() });
    await page.getByLabel("The code that it shows").fill(app.generate());
    await press("Add the app");
    await reach("Second factors");
    await page.goto(`${url}/staff/sign-in-rule`);
    await reach("Signing in");

    await signInAgain();
    await press("Use a passkey");
    await reach("Where you are signed in");

    await devtools.send("WebAuthn.clearCredentials", { authenticatorId });
    await signInAgain();
    await press("Use a passkey");
    assert.match(await page.getByRole("alert").innerText(), /No passkey was given/);

    for (const code of [app.generate({ timestamp: Date.now() + 30_000 }), recovery]) {
      await signInAgain();
      await page.getByLabel("Code", { exact: true }).fill(code);
      await press("Confirm");
      await reach("Where you are signed in");
    }
  });
});
