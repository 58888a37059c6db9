import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, describe, it } from "node:test";

import { launchChromium, openPage } from "./stage/chromium.js";
import { assertFlawless } from "./stage/flaws.js";
import { Seatline } from "./stage/seatline.js";
import { signInStaff } from "./stage/staff.js";

/** Serves on a loopback port of its own, which to a browser is another origin. */
async function serve(answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}

/** Stands in for Turnstile's script, and passes everyone. */
function widget() {
  const render = (box) =>
    box.append(Object.assign(document.createElement("input"), { type: "hidden", name: "cf-turnstile-response", value: "good" }));
  window.turnstile = { render, reset() {} };
  document.querySelectorAll(".cf-turnstile").forEach(render);
}

async function turnstile(request, response) {
  if (request.method === "GET") return response.writeHead(200, { "content-type": "text/javascript" }).end(`(${widget})()`);
  const form = new URLSearchParams(Buffer.concat(await request.toArray()).toString());
  response.end(JSON.stringify({ success: form.get("response") === "good" }));
}

describe("embedding and protecting the form", () => {
  let browser, seatline, verifier;
  before(async () => {
    verifier = await serve(turnstile);
    seatline = await Seatline.serve({
      SEATLINE_TURNSTILE_SITE_KEY: "public",
      SEATLINE_TURNSTILE_SECRET: "secret",
      SEATLINE_TURNSTILE_VERIFY_URL: `${verifier.url}/siteverify`,
    });
    browser = await launchChromium();
  });
  after(async () => {
    await browser?.close();
    await seatline?.stop();
    verifier?.stop();
  });

  /** Staff copy a snippet from the console to a site of their own, and a guest opens that. */
  async function visitHost(t, list, { snippet, query = "", isAllowed = true }) {
    const context = await browser.newContext({ locale: "en-GB" });
    const page = await context.newPage();
    await signInStaff(page, seatline);
    await page.goto(`${seatline.url}/staff/lists/${list.slug}/embed`);
    const markup = await page.locator("pre").nth(["script", "html"].indexOf(snippet)).textContent();
    const host = await serve((_, response) =>
      response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(`<!doctype html><html lang="en">
        <title>Orbit</title><style>body { font: 20px/1.5 Georgia, serif; background: Canvas } input { min-height: 24px }</style>
        <main><h1>Orbit</h1>${markup}</main>`),
    );
    t.after(() => context.close().then(host.stop));
    await page.getByLabel("Sites that may show the form").fill(isAllowed ? host.url : "orbit.example");
    await page.getByRole("button", { name: "Save sites" }).click();
    await page.getByText("The allowed sites are saved.").waitFor();
    await page.goto(`${host.url}/${query}`);
    return page;
  }

  async function join(page, email) {
    await page.getByLabel("Email address").fill(email);
    await page.getByRole("button", { name: "Join the list" }).click();
  }

  it("by script carries the referral and campaign, and answers in place", async (t) => {
    const list = await seatline.list();
    const { referral_code } = await list.add("ana");
    await list.change({ fields: [{ key: "seats", label: "How many seats?", type: "number" }] });
    const page = await visitHost(t, list, { snippet: "script", query: `?ref=${referral_code}&utm_source=news&consent=on` });
    const [host, email] = [page.url(), page.getByLabel("Email address")];

    await join(page, "ben");
    await page.getByRole("alert").getByText("Enter an email address, like").waitFor();
    assert.match(await email.evaluate((input) => getComputedStyle(input).font), /20px.*Georgia/);
    assert.equal(await page.getByRole("textbox").count(), 3, "the honeypot is not among them");
    await assertFlawless(page);
    await page.getByLabel("How many seats?").fill("a few");
    await join(page, list.address("ben"));
    await page.locator("[name='metadata.seats'][aria-invalid]").fill("3");
    await join(page, list.address("ben"));

    await page.getByRole("status").getByText(list.address("ben")).waitFor();
    const { referred_by, utm, consent_given, metadata } = await list.entry("ben");
    assert.deepEqual([page.url(), referred_by, utm, consent_given], [host, referral_code, { source: "news" }, false]);
    assert.deepEqual(metadata, { seats: 3 });
  });

  it("by script passes Turnstile, and shows the place where nothing needs confirming", async (t) => {
    const page = await visitHost(t, await seatline.list({ confirm: "none", turnstile: true }), { snippet: "script" });
    await page.locator("[name=cf-turnstile-response]").waitFor({ state: "attached" });

    await join(page, "ana@example.org");

    await page.getByText("You're number 1 in line.").waitFor();
    assert.match(await page.getByRole("link", { name: "See your place" }).getAttribute("href"), /\/status\//);
  });

  it("as plain HTML leads to the list's own pages", async (t) => {
    const list = await seatline.list({ turnstile: true });
    const page = await visitHost(t, list, { snippet: "html" });

    await join(page, list.address("ana"));

    await page.getByRole("heading", { name: "Check your email" }).waitFor();
    assert.equal((await list.entries()).length, 1);
  });

  it("on a site that is not allowed takes no signup, and the script links to the join page", async (t) => {
    const list = await seatline.list({ turnstile: true });
    const plain = await visitHost(t, list, { snippet: "html", isAllowed: false });
    await join(plain, list.address("ana"));
    await plain.getByText("does not take signups from").waitFor();
    assert.deepEqual(await list.entries(), []);

    const page = await visitHost(t, list, { snippet: "script", query: "?utm_source=news", isAllowed: false });
    await page.getByRole("link", { name: "Join the list" }).click();
    await page.locator("[name=cf-turnstile-response]").waitFor({ state: "attached" });
    await join(page, list.address("ana"));
    await page.getByRole("heading", { name: "Check your email" }).waitFor();
    assert.deepEqual((await list.entry("ana")).utm, { source: "news" });
  });

  it("has flawless screens, on which referrals are reviewed and a ring is disqualified", async (t) => {
    const [list, page] = [await seatline.list(), await openPage(browser, t)];
    const ana = await list.add("ana", { name: "Ana Abara", client_ip: "203.0.113.7" });
    const referred_by = ana.referral_code;
    const ben = await list.add("ben", { name: "Ben Brandt", referred_by });
    await list.add("cy", { referred_by, client_ip: "203.0.113.7" });
    await list.add("dee", { referred_by: ben.referral_code, email: "dee@mailinator.com" });
    await list.add("eli", { referred_by, email: "eli@mailinator.com", confirmed: false });
    await signInStaff(page, seatline);

    for (const screen of ["embed", "protection", "referrals/1/ring", "referrals/1", "referrals"]) {
      await page.goto(`${seatline.url}/staff/lists/${list.slug}/${screen}`);
      await assertFlawless(page);
    }

    await page.getByRole("row", { name: "Same network" }).getByRole("button", { name: "Approve" }).click();
    await page.getByText("is approved").waitFor();
    assert.equal((await list.entry("ana")).referral_count, 2);
    await page.getByRole("link", { name: "See them" }).click();
    await page.getByRole("link", { name: "Disqualify the ring" }).click();
    await page.getByRole("button", { name: "Disqualify 5 people" }).click();
    await page.getByText("Disqualified 5 people.").waitFor();
  });
});
