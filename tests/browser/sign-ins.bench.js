// How fast students get through a browser's whole sign-in, against a real provider:
// `SEATLINE_BINARY=target/release/seatline npm run bench`.
//
// Each makes every request that a browser would, with cookies of its own, but renders nothing.

import assert from "node:assert/strict";

import { Provider } from "./stage/provider.js";
import { Seatline } from "./stage/seatline.js";

const STUDENTS = 2000;
const AT_ONCE = 16;
const ROUNDS = 3;

/**
 * Follows redirects to a page.
 * @param {Map<string, Map<string, string>>} jar Cookies, by host.
 * @param {URL} url
 * @param {URLSearchParams} [form]
 * @returns {Promise<URL>} Where it ended.
 */
async function visit(jar, url, form) {
  const cookies = jar.get(url.host) ?? jar.set(url.host, new Map()).get(url.host);
  const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
  const response = await fetch(url, { method: form ? "POST" : "GET", body: form, headers: { cookie }, redirect: "manual" });
  const page = await response.text();
  for (const line of response.headers.getSetCookie()) cookies.set(...line.match(/^([^=]+)=([^;]*)/).slice(1));
  if (response.headers.has("location")) return visit(jar, new URL(response.headers.get("location"), url));
  assert.equal(response.status, 200, page);
  return url;
}

/**
 * @param {(index: number) => Promise<unknown>} work
 * @returns {Promise<void>}
 */
async function forEveryStudent(work) {
  let next = 0;
  const worker = async () => {
    while (next < STUDENTS) await work(next++);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

const provider = await Provider.start();
const seatline = await Seatline.serve(provider.settings);
provider.register(seatline.url);
const list = await seatline.list({ preset: "term" });
await forEveryStudent((index) => list.student(`s${index}`));

const rounds = [];
while (rounds.length < ROUNDS) {
  const [began, cpu] = [performance.now(), seatline.cpuSeconds];
  await forEveryStudent(async (index) => {
    const jar = new Map();
    const form = await visit(jar, new URL(`${list.url}/sign-in/provider?next=/l/${list.slug}/schedule`));
    const end = await visit(jar, form, new URLSearchParams({ id: `s${index}` }));
    assert.equal(end.href, `${list.url}/schedule`);
  });
  rounds.push([(STUDENTS * 1e3) / (performance.now() - began), ((seatline.cpuSeconds - cpu) * 1e6) / STUDENTS]);
}

const median = (/** @type {number} */ figure) =>
  Math.round(rounds.map((round) => round[figure]).sort((a, b) => a - b)[Math.floor(ROUNDS / 2)]);
console.log(`${median(0)} sign-ins a second, ${AT_ONCE} at once, for ${median(1)} µs of Seatline's CPU each`);
await Promise.all([seatline.stop(), provider.stop()]);
