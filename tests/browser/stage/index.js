// Seatline, an SMTP server and a browser, for the length of one test file.

import { after, before } from "node:test";

import { launchChromium, openPage } from "./chromium.js";
import { Mailpit } from "./mailpit.js";
import { Seatline } from "./seatline.js";

/** Call it inside a suite. The stage is filled in before the first test. */
export function setStage() {
  const stage = { page: (t, options) => openPage(stage.browser, t, options) };
  before(async () => {
    stage.mailpit = await Mailpit.start();
    stage.seatline = await Seatline.serve({ SEATLINE_SMTP_URL: `smtp://${stage.mailpit.address}` });
    stage.browser = await launchChromium();
  });
  after(async () => {
    await stage.browser?.close();
    await stage.seatline?.stop();
    await stage.mailpit?.stop();
  });
  return stage;
}
