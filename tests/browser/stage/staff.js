// A member of staff.

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";

import { locate } from "./program.js";

export const PASSWORD = "plum kettle orbit sash";

/**
 * Adds someone with this role on the whole site, and signs them in. The page ends on the console's front page.
 * @param {import("playwright-core").Page} page
 * @param {import("./seatline.js").Seatline & { folder?: string }} seatline
 * @param {{ name?: string, role?: string, email?: string }} [who]
 * @returns {Promise<void>}
 */
export async function signInStaff(page, seatline, { name = "Dana", role = "owner", email } = {}) {
  const who = [`--email=${email ?? `${randomUUID()}@example.org`}`, `--name=${name}`, `--role=${role || "none"}`];
  const where = [`--data=${seatline.folder}`, `--public-url=${seatline.url}`];
  const link = execFileSync(locate("SEATLINE_BINARY"), ["staff", "add", ...who, ...where], {
    env: {},
    encoding: "utf8",
  });
  await page.goto(link.trim());
  await page.getByLabel("New password").fill(PASSWORD);
  await page.getByRole("button", { name: "Save and sign in" }).click();
  await page.waitForURL(`${seatline.url}/staff`);
}
