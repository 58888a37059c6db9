// A real SMTP server, and the mail that it has received.

import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";

import { Program, locate, scratchFolder } from "./program.js";
import { until } from "./until.js";

/** Above the Rust suites' ports, and below those that the system picks, so that nothing takes one meanwhile. */
let nextPort = randomInt(30_000, 32_000);

/** Mailpit does not say which port it got for port 0, so its ports are chosen for it. */
async function freePort() {
  const port = nextPort++;
  const server = createServer().listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch (error) {
    if (error.code === "EADDRINUSE") return freePort();
    throw error;
  }
  await once(server.close(), "close");
  return port;
}

function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

export class Mailpit {
  #program;
  #api;

  static async start(flags = []) {
    const [smtp, http] = [await freePort(), await freePort()];
    const program = new Program(locate("SEATLINE_MAILPIT", "mailpit"), [
      `--smtp=127.0.0.1:${smtp}`,
      `--listen=127.0.0.1:${http}`,
      `--database=${join(scratchFolder(), "mail.db")}`,
      "--disable-version-check",
      "--smtp-disable-rdns",
      ...flags,
    ]);
    await program.ready(async () => (await isListening(http)) && isListening(smtp));
    return new Mailpit(program, smtp, http);
  }

  constructor(program, smtp, http) {
    this.#program = program;
    this.#api = `http://127.0.0.1:${http}/api/v1`;
    this.address = `127.0.0.1:${smtp}`;
  }

  async #get(path) {
    const response = await fetch(`${this.#api}/${path}`);
    assert.equal(response.status, 200, `Mailpit's ${path}`);
    return response.json();
  }

  /** Summaries of what has arrived, newest first. */
  async received(to, subject = /./) {
    const { messages } = await this.#get("messages?limit=500");
    return messages.filter(
      (message) => message.To.some(({ Address }) => Address === to) && subject.test(message.Subject),
    );
  }

  /** Waits for a message, and returns the newest that matches. */
  async mail(to, subject) {
    const { ID } = await until(`mail to ${to} matching ${subject}`, async () => (await this.received(to, subject))[0]);
    return this.#open(ID);
  }

  /** All that has arrived, oldest first. */
  async inbox(to) {
    return Promise.all((await this.received(to)).reverse().map(({ ID }) => this.#open(ID)));
  }

  async #open(id) {
    return new Mail(await this.#get(`message/${id}`), await this.#get(`message/${id}/headers`));
  }

  stop() {
    return this.#program.stop();
  }
}

class Mail {
  constructor(message, headers) {
    this.from = message.From;
    this.subject = message.Subject;
    this.text = message.Text;
    this.html = message.HTML;
    this.username = message.Username;
    this.headers = headers;
  }

  /** The link that contains `fragment`, which both parts must carry. */
  link(fragment) {
    const link = this.text.match(/^https?:\/\/\S+/gm).find((url) => url.includes(fragment));
    assert.ok(link, `"${this.subject}" has no link with ${fragment}:\n${this.text}`);
    assert.ok(this.html.includes(`href="${link}"`), `the HTML part lacks ${link}`);
    return link;
  }
}
