// Seatline, an SMTP server and a browser, for the length of one test file.

import { after, before } from "node:test";

import { launchChromium, openPage } from "./chromium.js";
import { Mailpit } from "./mailpit.js";
import { Provider } from "./provider.js";
import { Seatline } from "./seatline.js";

/**
 * Call it inside a suite. The stage is filled in before the first test.
 * @param {{ withProvider?: boolean, env?: Record<string, string> }} [options] Whether students sign in through
 *   `stage.provider` or by mail, and further settings.
 */
export function setStage({ withProvider = false, env = {} } = {}) {
  const stage = { page: (t, options) => openPage(stage.browser, t, options) };
  before(async () => {
    stage.mailpit = await Mailpit.start();
    if (withProvider) stage.provider = await Provider.start();
    stage.seatline = await Seatline.serve({
      SEATLINE_SMTP_URL: `smtp://${stage.mailpit.address}`,
      ...stage.provider?.settings,
      ...env,
    });
    stage.provider?.register(stage.seatline.url);
    stage.browser = await launchChromium();
  });
  after(async () => {
    await stage.browser?.close();
    await stage.seatline?.stop();
    await stage.provider?.stop();
    await stage.mailpit?.stop();
  });
  return stage;
}
