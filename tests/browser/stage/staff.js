// A member of staff.

import { randomUUID } from "node:crypto";

/**
 * Adds someone with this role on the whole site, and signs them in. The page ends on the console's front page.
 * @param {import("playwright-core").Page} page
 * @param {import("./seatline.js").Seatline} seatline
 * @param {{ name?: string, role?: string }} [who]
 * @returns {Promise<void>}
 */
export async function signInStaff(page, seatline, { name = "Dana", role = "owner" } = {}) {
  const query = new URLSearchParams({ key: seatline.key, name, role, email: `${randomUUID()}@example.org` });
  await page.goto(`${seatline.url}/staff/temporary?${query}`);
}
