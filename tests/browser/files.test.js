import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { describe, it } from "node:test";

import { assertFlawless } from "./stage/flaws.js";
import { setStage } from "./stage/index.js";
import { signInStaff } from "./stage/staff.js";

const FILE = "Email,Who,Date\nana@example.org,Ana,11/4/2026\nben@example.org,Ben,10/5/2026\nnobody,Cy,9/6/2026\n";

describe("import and export", () => {
  const stage = setStage();

  it("take a file from upload to result, and give it back", async (t) => {
    const [list, page] = [await stage.seatline.list(), await stage.page(t)];
    await signInStaff(page, stage.seatline);
    await page.goto(`${stage.seatline.url}/staff/lists/${list.slug}/files`);
    await assertFlawless(page);

    await page.getByLabel("File").setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer: Buffer.from(FILE) });
    await page.getByRole("button", { name: "Upload and preview" }).click();
    await page.getByLabel("The day").check();
    await assertFlawless(page);

    await page.getByLabel("Skip the rows").check();
    await page.getByLabel("Who", { exact: true }).selectOption("Name");
    await page.getByRole("button", { name: "Check again" }).click();
    await page.getByRole("heading", { name: "What this file would do" }).waitFor();
    await assertFlawless(page);

    await page.getByRole("button", { name: "Import", exact: true }).click();
    await page.getByRole("link", { name: "Import another file" }).click();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Download" }).click();
    assert.match(await text(await (await download).createReadStream()), /ana@example\.org,,Ana,.*2026-04-10T23:00:00Z/);
  });
});
