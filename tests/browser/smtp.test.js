import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import { issueCertificate } from "./stage/certificates.js";
import { Mailpit } from "./stage/mailpit.js";
import { scratchFolder } from "./stage/program.js";
import { Seatline } from "./stage/seatline.js";
import { until } from "./stage/until.js";

const PASSWORD = "c0rrect/horse@battery";
const LOGIN = `orbit:${encodeURIComponent(PASSWORD)}`;

const [ours, strangers, misnamed] = [issueCertificate(), issueCertificate(), issueCertificate("DNS:mail.example.com")];
const passwords = join(scratchFolder(), "passwords");
writeFileSync(passwords, `orbit:${PASSWORD}\n`);

// Mailpit's flags. Each makes it refuse a client that does less.
const presenting = ({ certificate, key }) => [`--smtp-tls-cert=${certificate}`, `--smtp-tls-key=${key}`];
const starttls = (issued) => [...presenting(issued), "--smtp-require-starttls"];
const tls = (issued) => [...presenting(issued), "--smtp-require-tls"];
const CREDENTIALS = `--smtp-auth-file=${passwords}`;

/** Has Seatline write one message to a server with these flags, which stands for HOST in `url`. */
async function send(t, { flags, url, trusting = ours }) {
  const mailpit = await Mailpit.start(flags);
  t.after(() => mailpit.stop());
  const seatline = await Seatline.serve({
    SEATLINE_SMTP_URL: url.replace("HOST", mailpit.address),
    SSL_CERT_FILE: trusting.authority,
  });
  t.after(() => seatline.stop());
  const { email } = await (await seatline.list()).add("ana");
  return { mailpit, seatline, email };
}

describe("mail is delivered", () => {
  for (const [name, server] of Object.entries({
    "in plain": { flags: [], url: "smtp://HOST" },
    "by STARTTLS": { flags: starttls(ours), url: "smtp://HOST?tls=required" },
    "by TLS": { flags: tls(ours), url: "smtps://HOST" },
    "by STARTTLS with a password": {
      flags: [...starttls(ours), CREDENTIALS],
      url: `smtp://${LOGIN}@HOST?tls=required`,
      user: "orbit",
    },
    "by TLS with a password": { flags: [...tls(ours), CREDENTIALS], url: `smtps://${LOGIN}@HOST`, user: "orbit" },
  })) {
    it(name, async (t) => {
      const { mailpit, seatline, email } = await send(t, server);

      const mail = await mailpit.mail(email, /^You're #1 in line for Orbit$/);

      assert.equal(mail.username, server.user ?? "");
      await seatline.outboxEmptied();
      assert.deepEqual(
        (await seatline.outbox()).map(({ state }) => state),
        ["sent"],
      );
    });
  }
});

describe("mail stays in the outbox, with the reason,", () => {
  for (const [name, server] of Object.entries({
    "when STARTTLS shows an untrusted certificate": {
      flags: starttls(strangers),
      url: "smtp://HOST?tls=required",
      error: /certificate/,
    },
    "when TLS shows an untrusted certificate": { flags: tls(strangers), url: "smtps://HOST", error: /certificate/ },
    "when the certificate is for another host": {
      flags: tls(misnamed),
      url: "smtps://HOST",
      trusting: misnamed,
      error: /not valid for name/,
    },
    "when STARTTLS is required and not offered": { flags: [], url: "smtp://HOST?tls=required", error: /STARTTLS/ },
    "when the server wants STARTTLS and the URL is plain": { flags: starttls(ours), url: "smtp://HOST", error: /530/ },
    "when the password is wrong": {
      flags: [...tls(ours), CREDENTIALS],
      url: "smtps://orbit:wr0ng-horse@HOST",
      error: /535/,
    },
    "when a password is needed and not given": {
      flags: [...tls(ours), CREDENTIALS],
      url: "smtps://HOST",
      error: /530/,
    },
  })) {
    it(name, async (t) => {
      const { mailpit, seatline, email } = await send(t, server);

      const message = await until("an attempt to fail", async () =>
        (await seatline.outbox()).find(({ last_error }) => last_error),
      );

      assert.equal(message.state, "pending");
      assert.match(message.last_error, server.error);
      assert.deepEqual(await mailpit.received(email), []);
      await until("the failure to be logged", () => seatline.log.includes("will be tried again"));
      assert.doesNotMatch(seatline.log, /horse|ana@/);
    });
  }
});
