// A real browser, which notes whatever a page does wrong.

import assert from "node:assert/strict";

import { chromium } from "playwright-core";

import { locate } from "./program.js";
import { PATIENCE_MILLISECONDS } from "./until.js";

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1280, height: 800 };

export function launchChromium() {
  return chromium.launch({
    executablePath: locate("SEATLINE_CHROMIUM", "chromium"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
  });
}

/** Collects script errors, failed assets and breaches of the content security policy, which all reach the console. */
export function watch(page) {
  const complaints = [];
  const documents = new Set();
  page.on("request", (request) => request.isNavigationRequest() && documents.add(request.url()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => {
    // A page that is rightly a 404, a 422 or a 503 is logged as an error too.
    const isOwnStatus = /with a status of (4|50[23])/.test(message.text()) && documents.has(message.location().url);
    if (message.type() === "error" && !isOwnStatus) complaints.push(`${message.text()} (${message.location().url})`);
  });
  return complaints;
}

/** A page in a profile of its own. The test fails if the page has complaints when it ends. */
export async function openPage(browser, t, options = {}) {
  const context = await browser.newContext({ viewport: PHONE, locale: "en-GB", ...options });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const page = await context.newPage();
  const complaints = watch(page);
  t.after(async () => {
    await context.close();
    assert.deepEqual(complaints, []);
  });
  return page;
}
