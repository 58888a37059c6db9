import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { describe, it } from "node:test";

import { Webhook } from "standardwebhooks";

import { assertFlawless } from "./stage/flaws.js";
import { setStage } from "./stage/index.js";
import { signInStaff } from "./stage/staff.js";
import { until } from "./stage/until.js";

describe("webhooks, templates, the outbox and the API's docs", () => {
  const stage = setStage({ env: { SEATLINE_WEBHOOK_NETWORKS: "127.0.0.1" } });

  /** An owner, on one of a new list's pages. */
  async function open(t, path) {
    const [page, list] = [await stage.page(t), await stage.seatline.list()];
    await signInStaff(page, stage.seatline);
    await page.goto(`${stage.seatline.url}/staff/lists/${list.slug}/${path}`);
    return { page, list };
  }

  it("the Standard Webhooks library accepts what is sent, with either secret after a rotation", async (t) => {
    const received = [];
    const receiver = createServer(async (request, response) => {
      received.push({ headers: request.headers, body: await text(request) });
      response.end();
    }).listen(0, "127.0.0.1");
    await once(receiver, "listening");
    t.after(() => receiver.close());
    const { page, list } = await open(t, "webhooks/new");

    await page.getByRole("textbox", { name: "Address" }).fill(`http://127.0.0.1:${receiver.address().port}/hooks`);
    await page.getByLabel("Signed up, or was added").check();
    await assertFlawless(page);
    await page.getByRole("button", { name: "Add webhook" }).click();
    const first = await page.locator("pre").innerText();
    await page.getByRole("button", { name: "Rotate the secret" }).click();
    await page.getByText("This is the new secret.").waitFor();
    const second = await page.locator("pre").innerText();
    await assertFlawless(page);
    await list.add("zoe", { name: "Zoë 🎟" });

    const { body, headers } = await until("a webhook", () => received[0]);
    assert.notEqual(first, second);
    for (const secret of [first, second]) {
      assert.equal(new Webhook(secret).verify(body, headers).data.entry.name, "Zoë 🎟");
      assert.throws(() => new Webhook(secret).verify(body.replace("Zoë", "Eve"), headers), /signature/);
    }
    await page.getByRole("link", { name: "‹ Webhook" }).click();
    await page.getByText("200 OK").waitFor();
    await assertFlawless(page);
    await page.getByRole("link", { name: "‹ Webhooks" }).click();
    await page.getByRole("link", { name: "Add a webhook" }).waitFor();
    await assertFlawless(page);
  });

  it("a template is previewed in the mail's own styles", async (t) => {
    const { page } = await open(t, "templates");
    await assertFlawless(page);
    await page.getByRole("link", { name: "Offer", exact: true }).click();

    await page.getByLabel("Heading").fill("Come in, {{ name }}");
    await page.getByRole("button", { name: "Preview" }).click();

    const heading = page.frameLocator("iframe").getByRole("heading", { name: "Come in, Ada Lovelace" });
    assert.equal(await heading.evaluate((element) => getComputedStyle(element).fontSize), "28px");
    await assertFlawless(page);
  });

  it("a message is found in the outbox and read", async (t) => {
    const { page, list } = await open(t, "outbox");
    await list.add("ann");

    await page.getByLabel("Email address").fill(list.address("ann"));
    await page.getByRole("button", { name: "Filter" }).click();
    await page.getByRole("link", { name: "In line" }).waitFor();
    await assertFlawless(page);
    await page.getByRole("link", { name: "In line" }).click();

    await page.frameLocator("iframe").getByRole("heading", { name: "You're #1 in line" }).waitFor();
    await assertFlawless(page);
  });

  it("the API's docs need no sign-in", async (t) => {
    const page = await stage.page(t);
    await page.goto(`${stage.seatline.url}/api/docs`);
    await assertFlawless(page);

    await page.getByRole("link", { name: "Add a webhook" }).click();
    await page.getByText("201: The webhook, with its secret").click();

    await assertFlawless(page);
  });
});
