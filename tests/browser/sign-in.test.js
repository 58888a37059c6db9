import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { assertFlawless } from "./stage/flaws.js";
import { press, sees } from "./stage/guest.js";
import { setStage } from "./stage/index.js";

/** A term with Ana on its roster, as `s1001`. */
async function term({ seatline }) {
  const list = await seatline.list({ name: "Spring 2027 at Northfield University", preset: "term" });
  await seatline.api("PUT", `lists/${list.slug}/people/s1001`, { email: list.address("ana"), name: "Ana Duarte" });
  return list;
}

/** The roster id of whoever the browser is signed in to the list as, if anyone. */
async function signedInAs(page, list) {
  const cookie = (await page.context().cookies(`${list.url}/`)).find(({ name }) => name === "seatline_session");
  if (!cookie) return undefined;
  const me = new URL(`/api/v1/lists/${list.slug}/me`, list.url);
  return (await (await fetch(me, { headers: { authorization: `Bearer ${cookie.value}` } })).json()).id;
}

/** Posts a form to `action` from whatever page is open. */
async function post(page, action) {
  const submit = (action) =>
    document.body.appendChild(Object.assign(document.createElement("form"), { method: "post", action })).submit();
  await Promise.all([page.waitForURL(action), page.evaluate(submit, action)]);
}

describe("signing in through a real provider", () => {
  const stage = setStage({ withProvider: true });

  it("leads to the page that was asked for, with a cookie that scripts cannot read", async (t) => {
    const [page, list] = await Promise.all([stage.page(t), term(stage)]);
    await page.goto(`${list.url}/sign-in`);
    await assertFlawless(page);

    await stage.provider.signIn(page, `${list.url}/sign-in?next=/l/${list.slug}/link`, "s1001");

    assert.equal(page.url(), `${list.url}/link`);
    assert.equal(await signedInAs(page, list), "s1001");
    assert.equal(await page.evaluate(() => document.cookie), "");
  });

  it("tells someone who is not on the roster, and lets them change account", async (t) => {
    const [page, list] = await Promise.all([stage.page(t), term(stage)]);

    await stage.provider.signIn(page, `${list.url}/sign-in`, "s9999");

    await sees(page, "You signed in as s9999, but that account is not on the roster");
    await assertFlawless(page);
    await press(page, "Use another account");
    await stage.provider.identify(page, "s1001");
    assert.equal(await signedInAs(page, list), "s1001");
  });

  it("explains a cancelled sign-in, a reloaded one and an outage, and then succeeds", async (t) => {
    const [page, list] = await Promise.all([stage.page(t), term(stage)]);
    await page.goto(`${list.url}/sign-in/provider`);

    await press(page, "Cancel");
    await sees(page, "The sign-in was cancelled");
    await page.reload();
    await sees(page, "Please start again");
    await assertFlawless(page);

    await press(page, "Try again");
    stage.provider.isTokenEndpointDown = true;
    t.after(() => (stage.provider.isTokenEndpointDown = false));
    await stage.provider.identify(page, "s1001");
    await sees(page, "We can't reach your university's sign-in");
    await assertFlawless(page);

    stage.provider.isTokenEndpointDown = false;
    await press(page, "Try again");
    assert.equal(await signedInAs(page, list), "s1001");
  });

  it("signs out here and then at the provider, but not at another site's bidding", async (t) => {
    const [page, list] = await Promise.all([stage.page(t), term(stage)]);
    await stage.provider.signIn(page, `${list.url}/sign-in`, "s1001");

    await page.goto(`${stage.provider.issuer}/session/end`);
    await post(page, `${list.url}/sign-out`);
    await sees(page, "This form was sent from another site");
    assert.equal(await signedInAs(page, list), "s1001");

    await post(page, `${list.url}/sign-out?again`);
    assert.equal(await signedInAs(page, list), undefined);
    await assertFlawless(page);

    await press(page, "Sign out there too");
    await press(page, "Sign out");
    await page.goto(`${list.url}/sign-in/provider`);
    await sees(page, "Student id");
  });

  it("asks the next person who they are, and shows them nothing of the last", async (t) => {
    const [page, list] = await Promise.all([stage.page(t), term(stage)]);
    await stage.provider.signIn(page, `${list.url}/schedule`, "s1001");
    await sees(page, "Ana Duarte");

    await press(page, "Sign out");
    await page.goBack();

    await sees(page, "Use your university account.");
    await press(page, "Continue to sign in");
    await stage.provider.identify(page, "s1001");
    assert.equal(await signedInAs(page, list), "s1001");
  });
});

describe("signing in by an emailed link", () => {
  const stage = setStage();

  it("takes a form, a mail and a button", async (t) => {
    const [page, list] = await Promise.all([stage.page(t), term(stage)]);
    await page.goto(`${list.url}/sign-in?next=/l/${list.slug}/link`);
    await press(page, "Email me a link");
    await sees(page, "Enter your email address.");
    await assertFlawless(page);

    await page.getByLabel("Email address").fill(list.address("ana"));
    await press(page, "Email me a link");
    await assertFlawless(page);
    const link = (await stage.mailpit.mail(list.address("ana"), /sign/i)).link("/sign-in/");
    await page.goto(link.slice(0, -1));
    await sees(page, "That link has lapsed");
    await page.goto(link);
    await sees(page, "You're signing in as Ana Duarte.");
    await assertFlawless(page);
    assert.equal(await signedInAs(page, list), undefined);

    await press(page, "Sign in");

    assert.equal(page.url(), `${list.url}/link`);
    assert.equal(await signedInAs(page, list), "s1001");

    await page.goto(`${list.url}/catalog`);
    await press(page, "Sign out");
    await page.goto(link);
    await sees(page, "That link has been used");
    await assertFlawless(page);
  });
});
