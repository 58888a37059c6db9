import { setTimeout as sleep } from "node:timers/promises";

/** Long enough for a machine that is busy with something else. */
export const PATIENCE_MILLISECONDS = 60_000;

/** Asks again and again until `probe` gives something, and returns that. */
export async function until(what, probe) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  do {
    const found = await probe();
    if (found) return found;
    await sleep(50);
  } while (Date.now() < deadline);
  throw new Error(`Gave up waiting for ${what}.`);
}
