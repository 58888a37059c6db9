// What a guest does with a page, and sees on it.

import assert from "node:assert/strict";

/** Presses a button or follows a link, and waits for the page that it leads to. */
export async function press(page, name) {
  const control = page.getByRole("button", { name, exact: true }).or(page.getByRole("link", { name, exact: true }));
  await Promise.all([page.waitForEvent("load"), control.click()]);
}

export async function signUp(page, url, email, { consent = false } = {}) {
  await page.goto(url);
  await page.getByLabel("Email address").fill(email);
  if (consent) await page.getByRole("checkbox").check();
  await press(page, "Join the list");
}

/** Confirms by the link in the mail, and ends on the status page. */
export async function confirm(page, mailpit, email) {
  await page.goto((await mailpit.mail(email, /^Confirm your place/)).link("/confirm/"));
  await press(page, "Confirm my place");
}

export async function sees(page, words) {
  const text = (await page.locator("body").textContent()).replace(/\s+/g, " ");
  assert.ok(text.includes(words), `"${words}" is not on the page: ${text}`);
}

export function position(page) {
  return page.locator(".position").textContent();
}

export function shareLink(page) {
  return page.getByLabel("Your link to share").inputValue();
}
