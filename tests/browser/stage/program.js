// Finding, starting and stopping the programs that a test runs.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";

import { until } from "./until.js";

const running = new Set();
const scratch = mkdtempSync(join(tmpdir(), "seatline-test-"));

process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true });
});

/** An empty folder that lasts as long as the test file. */
export function scratchFolder() {
  return mkdtempSync(join(scratch, "folder-"));
}

/** The file that `variable` names, or else `name` on the PATH. */
export function locate(variable, name) {
  const given = process.env[variable];
  const onPath = name ? process.env.PATH.split(delimiter).map((folder) => join(folder, name)) : [];
  const found = (given ? [resolve(given)] : onPath).find(existsSync);
  if (found) return found;
  throw new Error(
    given
      ? `${variable} names ${given}, which does not exist.`
      : `Set ${variable}${name ? `, or put ${name} on the PATH` : ""}.`,
  );
}

export class Program {
  output = "";
  #child;
  #closed;

  /** It inherits no environment, so that a developer's own settings cannot send a test's mail anywhere. */
  constructor(file, args, env = {}) {
    this.#child = spawn(file, args, { env, stdio: ["ignore", "pipe", "pipe"] });
    for (const stream of [this.#child.stdout, this.#child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => (this.output += text));
    }
    running.add(this.#child);
    this.#closed = once(this.#child, "close")
      .catch((error) => (this.output += error.message))
      .then(() => running.delete(this.#child));
  }

  /** The CPU that it has used, on Linux. */
  get cpuSeconds() {
    const fields = readFileSync(`/proc/${this.#child.pid}/stat`, "utf8").split(") ")[1].split(" ");
    return (Number(fields[11]) + Number(fields[12])) / 100;
  }

  /** Waits for `probe`, and fails at once with the program's own words if it stops first. */
  async ready(probe) {
    const file = this.#child.spawnfile;
    try {
      return await until(`${file} to start`, () => {
        if (!running.has(this.#child)) throw new Error(`${file} stopped:\n${this.output}`);
        return probe();
      });
    } catch (error) {
      this.#child.kill("SIGKILL");
      throw error;
    }
  }

  async stop() {
    this.#child.kill();
    await this.#closed;
  }
}
