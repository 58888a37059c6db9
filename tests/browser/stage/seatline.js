// The real binary, and its API as an operator uses it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { Program, locate, scratchFolder } from "./program.js";
import { until } from "./until.js";

export class Seatline {
  #program;
  #lists = 0;

  /** `env` holds its settings, such as SEATLINE_SMTP_URL. */
  static async serve(env) {
    const folder = scratchFolder();
    const data = `--data=${folder}`;
    const key = execFileSync(locate("SEATLINE_BINARY"), ["key", "create", "--name=tests", data], {
      env: {},
      encoding: "utf8",
    });
    return Object.assign(await Seatline.#start(["serve", data], env, key.trim()), { folder });
  }

  /** On an empty folder, with no API key. */
  static fresh() {
    return Seatline.#start(["serve", `--data=${scratchFolder()}`], {});
  }

  static demo() {
    return Seatline.#start(["demo"], { TMPDIR: scratchFolder() });
  }

  static async #start(args, env, key) {
    const program = new Program(locate("SEATLINE_BINARY"), [...args, `--listen=${env.SEATLINE_LISTEN ?? "127.0.0.1:0"}`], env);
    const [, url] = await program.ready(() => program.output.match(/^Seatline.* (http:\S+?)\/?\n/m));
    return new Seatline(program, url, key);
  }

  constructor(program, url, key) {
    this.#program = program;
    this.url = url;
    this.key = key;
  }

  get log() {
    return this.#program.output;
  }

  get cpuSeconds() {
    return this.#program.cpuSeconds;
  }

  /** Calls the API, whatever it may answer. */
  async request(method, path, body) {
    const response = await fetch(`${this.url}/api/v1/${path}`, {
      method,
      headers: { authorization: `Bearer ${this.key}`, "content-type": "application/json", connection: "close" },
      body: JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  }

  /** Calls the API, which must succeed. */
  async api(method, path, body) {
    const answer = await this.request(method, path, body);
    assert.ok(answer.status < 300, `${method} ${path}: ${JSON.stringify(answer)}`);
    return answer.body;
  }

  /** A new list, so that no test sees another's guests. */
  async list({ name = "Orbit", preset = "launch", ...settings } = {}) {
    const slug = `list-${++this.#lists}`;
    await this.api("POST", "lists", { slug, name, preset, settings, time_zone: "Europe/London" });
    return new List(this, slug);
  }

  async outbox() {
    return (await this.api("GET", "outbox?limit=1000")).items;
  }

  /** After this, mail that has not arrived never will. */
  outboxEmptied() {
    return until(
      "the outbox to empty",
      async () => (await this.api("GET", "outbox?state=pending&limit=1")).items.length === 0,
    );
  }

  /**
   * Takes the database's write lock, as a stalled disk would, so that every write is answered with 503.
   * @returns {Promise<Program>} Stopping it lets go.
   */
  async stall() {
    const script = `import sqlite3, sys, time
database = sqlite3.connect(sys.argv[1], timeout=30)
database.execute("BEGIN IMMEDIATE")
print("locked", flush=True)
time.sleep(120)`;
    const program = new Program(locate("SEATLINE_PYTHON", "python3"), ["-c", script, `${this.folder}/seatline.db`], {});
    await program.ready(() => program.output.includes("locked"));
    return program;
  }

  stop() {
    return this.#program.stop();
  }
}

class List {
  #seatline;

  constructor(seatline, slug) {
    this.#seatline = seatline;
    this.slug = slug;
    this.url = `${seatline.url}/l/${slug}`;
  }

  /** An address that is used on no other list. */
  address(name) {
    return `${name}@${this.slug}.example.com`;
  }

  get(path) {
    return this.#seatline.api("GET", `lists/${this.slug}/${path}`);
  }

  post(path, body = {}) {
    return this.#seatline.api("POST", `lists/${this.slug}/${path}`, body);
  }

  patch(path, body) {
    return this.#seatline.api("PATCH", `lists/${this.slug}/${path}`, body);
  }

  /** Puts a student on the roster, or replaces their record. */
  student(id, record = {}) {
    return this.#seatline.api("PUT", `lists/${this.slug}/people/${id}`, { email: this.address(id), ...record });
  }

  change(settings) {
    return this.#seatline.api("PATCH", `lists/${this.slug}`, { settings });
  }

  /** Adds a confirmed guest, unless `fields` say otherwise. */
  add(name, fields = {}) {
    return this.post("entries", { email: this.address(name), ...fields });
  }

  /** Puts people in line who have no address, and so get no mail. */
  async crowd(count) {
    await Promise.all(Array.from({ length: count }, (_, index) => this.post("entries", { name: `Guest ${index}` })));
  }

  invite(entry) {
    return this.post("invites", { entries: [entry.id] });
  }

  async entries() {
    return (await this.get("entries?limit=1000")).items;
  }

  async entry(name) {
    return (await this.entries()).find(({ email }) => email === this.address(name));
  }
}
