// A university's sign-in: `oidc-provider`, behind a page that takes any student id.

import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

import OpenIdProvider from "oidc-provider";

import { press } from "./guest.js";

const CLIENT = { client_id: "seatline", client_secret: "a secret: with/awkward+characters" };

/**
 * The library's own pages fetch a font from the internet.
 * @param {string} body
 * @returns {string}
 */
function html(body) {
  return `<!doctype html><html lang="en"><title>University</title><link rel="icon" href="data:,">${body}</html>`;
}

export class Provider {
  /** While it is set, a student can identify themselves but their code cannot be redeemed. */
  isTokenEndpointDown = false;
  #server = createServer((request, response) => void this.#answer(request, response));
  #key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });
  #oidc;

  /** @returns {Promise<Provider>} */
  static async start() {
    const provider = new Provider();
    await once(provider.#server.listen(0, "127.0.0.1"), "listening");
    provider.#configure([]);
    return provider;
  }

  /** By name, so that to a browser it is another site than Seatline on 127.0.0.1. */
  get issuer() {
    return `http://localhost:${this.#server.address().port}`;
  }

  /** Seatline's environment. As at many universities, the student id is not the subject, nor in the ID token. */
  get settings() {
    return {
      SEATLINE_OIDC_ISSUER: this.issuer,
      SEATLINE_OIDC_CLIENT_ID: CLIENT.client_id,
      SEATLINE_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      SEATLINE_OIDC_CLAIM: "student_id",
    };
  }

  /** @param {string} url Seatline's address, which is known only once it has started. */
  register(url) {
    this.#configure([{ ...CLIENT, redirect_uris: [`${url}/sign-in/callback`] }]);
  }

  /**
   * Opens one of a list's private pages, or its sign-in page, and signs in on the way. The page's profile must not be
   * signed in to the provider yet.
   * @param {import("playwright-core").Page} page
   * @param {string} url
   * @param {string} studentId
   * @returns {Promise<void>}
   */
  async signIn(page, url, studentId) {
    await page.goto(url);
    await press(page, "Continue to sign in");
    await this.identify(page, studentId);
  }

  /**
   * Fills in the provider's own page.
   * @param {import("playwright-core").Page} page
   * @param {string} studentId
   * @returns {Promise<void>}
   */
  async identify(page, studentId) {
    await page.getByLabel("Student id").fill(studentId);
    await Promise.all([
      page.waitForURL((url) => url.origin !== this.issuer),
      page.getByRole("button", { name: "Continue", exact: true }).click(),
    ]);
  }

  /** @returns {Promise<void>} */
  async stop() {
    this.#server.close().closeAllConnections();
    await once(this.#server, "close");
  }

  /** @param {object[]} clients */
  #configure(clients) {
    this.#oidc = new OpenIdProvider(this.issuer, {
      clients,
      jwks: { keys: [this.#key] },
      cookies: { keys: [randomUUID()] },
      pkce: { required: () => true },
      claims: { openid: ["sub"], profile: ["student_id"] },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, student_id: atob(sub) }) }),
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      features: {
        devInteractions: { enabled: false },
        rpInitiatedLogout: {
          logoutSource(context, form) {
            context.body = html(`${form}<button form="op.logoutForm" name="logout" value="yes">Sign out</button>`);
          },
          postLogoutSuccessSource(context) {
            context.body = html("<p>You have left the university.</p>");
          },
        },
      },
    });
  }

  /**
   * @param {import("node:http").IncomingMessage} request
   * @param {import("node:http").ServerResponse} response
   */
  async #answer(request, response) {
    if (this.isTokenEndpointDown && request.url === "/token") return response.writeHead(503).end();
    if (!request.url.startsWith("/interaction/")) return this.#oidc.callback()(request, response);
    if (request.method === "GET") {
      const form = `<form method="post"><label>Student id <input name="id"></label>
        <button>Continue</button> <button name="cancel">Cancel</button></form>`;
      return response.writeHead(200, { "content-type": "text/html" }).end(html(form));
    }
    const fields = new URLSearchParams(await text(request));
    const result = fields.has("cancel") ? { error: "access_denied" } : await this.#admit(btoa(fields.get("id")));
    return this.#oidc.interactionFinished(request, response, result);
  }

  /** @param {string} accountId */
  async #admit(accountId) {
    const grant = new this.#oidc.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope("openid profile");
    return { login: { accountId }, consent: { grantId: await grant.save() } };
  }
}
