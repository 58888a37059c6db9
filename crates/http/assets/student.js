// A student's pages work without this script. It adds search as you type, the countdown, the result of a draft as it
// comes, and retries while the server is busy.

/**
 * @param {number} millis
 * @returns {Promise<void>}
 */
const sleep = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/**
 * A form's filled-in fields, so that equal searches have one address for a cache to keep.
 * @param {HTMLFormElement} form
 * @returns {URLSearchParams}
 */
function fieldsOf(form) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    if (typeof value === "string" && value !== "") {
      fields.append(name, value);
    }
  }
  return fields;
}

/**
 * Asks until the answer is anything but "busy". Each wait is up to twice the last and partly random, so that a crowd
 * that was turned away together does not come back together.
 * @param {string} address
 * @param {RequestInit} request
 * @param {(millis: number) => void} onWait
 * @param {number} failures How often it has been turned away already.
 * @returns {Promise<Response>}
 */
async function persist(address, request, onWait, failures = 0) {
  for (; ; failures += 1) {
    if (failures > 0) {
      const millis = Math.min(1000 * 2 ** failures, 20_000) * (0.5 + Math.random() / 2);
      onWait(millis);
      await sleep(millis);
    }
    request.signal?.throwIfAborted();
    const response = await fetch(address, request).catch(() => null);
    request.signal?.throwIfAborted();
    if (response && ![429, 502, 503, 504].includes(response.status)) {
      return response;
    }
  }
}

/**
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function searchAsYouType(form) {
  const found = document.getElementById("found");
  let latest = new AbortController();
  const search = async () => {
    latest.abort();
    const { signal } = (latest = new AbortController());
    await sleep(120);
    const address = `${form.action}?${fieldsOf(form)}`;
    const response = await persist(address, { signal }, () => found?.replaceChildren(found.dataset["saysBusy"] ?? ""));
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.getElementById("results")) {
      return location.assign(address);
    }
    for (const id of ["results", "found"]) {
      document.getElementById(id)?.replaceChildren(...(page.getElementById(id)?.childNodes ?? []));
    }
    history.replaceState(null, "", address);
  };
  // A search fails only by being overtaken or cut off, and the next keystroke or the button makes another.
  form.addEventListener("input", () => void search().catch(() => undefined));
}

/**
 * "2 days", in the page's language.
 * @param {number} count
 * @param {"day" | "second"} unit
 * @returns {string}
 */
const counted = (count, unit) =>
  new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit, unitDisplay: "long" }).format(count);

/**
 * @param {number} seconds
 * @param {DOMStringMap} words
 * @returns {string}
 */
function inWords(seconds, { saysSoon = "", saysLater = "" }) {
  const days = Math.floor(seconds / 86_400);
  const clock = new Date(seconds * 1000).toISOString().slice(11, 19);
  return (days === 0 ? saysSoon : saysLater).replace("{days}", counted(days, "day")).replace("{clock}", clock);
}

/**
 * @param {HTMLElement} section
 * @returns {Promise<void>}
 */
async function countDown(section) {
  // Unlike the page's own timer, the wall clock keeps running while a phone sleeps.
  const opening = Date.now() + Number(section.dataset["millisLeft"]);
  const timer = section.querySelector("strong");
  timer?.removeAttribute("hidden");
  for (let left = opening - Date.now(); left > 0; left = opening - Date.now()) {
    timer?.replaceChildren(inWords(Math.ceil(left / 1000), section.dataset));
    await sleep(left % 1000 || 1000);
  }
  timer?.remove();
  section.querySelector("[role=status]")?.replaceChildren(section.dataset["saysOpen"] ?? "");
  document.querySelectorAll("[data-until-open]").forEach((part) => part.setAttribute("hidden", ""));
  document.querySelectorAll("[data-once-open]").forEach((part) => part.removeAttribute("hidden"));
  awaitResult();
}

/**
 * The form holds the key of the request that was turned away, so sending it any number of times does it once. When an
 * answer comes, sending it one last time shows that answer as a page of its own.
 * @param {HTMLFormElement} form
 * @returns {Promise<void>}
 */
async function retry(form) {
  const status = form.querySelector("[role=status]");
  /** @type {RequestInit} */
  const request = form.method === "post" ? { method: "POST", body: fieldsOf(form), redirect: "manual" } : {};
  const tell = (/** @type {number} */ millis) =>
    status?.replaceChildren(status.getAttribute("data-says")?.replace("{}", counted(Math.ceil(millis / 1000), "second")) ?? "");
  // One that is in line is held by the server for a while each time, so it can be asked again at once.
  for (let failures = document.getElementById("ahead") ? 0 : 1; ; failures = 0) {
    status?.replaceChildren(status.getAttribute("data-waiting") ?? "");
    const response = await persist(location.href, request, tell, failures);
    if (response.status !== 202) {
      return form.submit();
    }
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    document.getElementById("ahead")?.replaceChildren(...(page.getElementById("ahead")?.childNodes ?? []));
  }
}

/**
 * Shows the result of the student's draft once there is one. The wait is partly random, so that a whole window does not
 * ask in one instant.
 * @param {string} address
 * @returns {Promise<void>}
 */
async function showResult(address) {
  await sleep(2000 + Math.random() * 6000);
  await persist(address, {}, () => undefined);
  location.assign(address);
}

/** @returns {void} */
function awaitResult() {
  const address = document.querySelector("[data-result]:not([hidden])")?.getAttribute("data-result");
  if (address) {
    void showResult(address);
  }
}

awaitResult();

for (const form of document.forms) {
  if ("results" in form.dataset) {
    searchAsYouType(form);
  } else if ("retry" in form.dataset) {
    void retry(form);
  }
}

for (const section of document.querySelectorAll(".countdown")) {
  if (section instanceof HTMLElement) {
    void countDown(section);
  }
}
