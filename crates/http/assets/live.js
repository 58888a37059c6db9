// Keeps a page up to date from the address in its `data-source`: by a stream, or else by polling.
//
// Only what differs is touched, so focus, typing and open menus stay. A part marked `data-own` belongs to this reader,
// and changes only in answer to a form of theirs. Forms marked `data-quick` are sent without leaving the page.

/** A proxy that buffers lets the stream open and then holds back its first event. */
const FIRST_EVENT_MILLIS = 4000;
/** Two heartbeats and a little. */
const SILENCE_MILLIS = 35000;
const RETRY_STREAM_MILLIS = 30000;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const pollMillis = document.querySelector("[data-quick]") ? 1500 : 12000;
const announcer = Object.assign(document.createElement("p"), { className: "unseen", ariaLive: "polite" });
document.body.append(announcer);

/** @type {EventSource | undefined} */
let stream;
let timer = 0;
let streamAfter = 0;

/**
 * @param {Node} node
 * @returns {string}
 */
function identity(node) {
  return node instanceof Element ? `${node.tagName}#${node.getAttribute("id") ?? ""}` : node.nodeName;
}

/**
 * @param {Element} element
 * @param {Element} fresh
 */
function copyAttributes(element, fresh) {
  for (const name of new Set([...element.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // Scripts and readers set these, and the server knows nothing of it.
    if (["open", "hidden", "aria-busy"].includes(name) || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/**
 * @param {Node} node
 * @param {Node} fresh
 */
function morph(node, fresh) {
  if (!(node instanceof Element && fresh instanceof Element)) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  if (node.hasAttribute("data-own")) return;
  copyAttributes(node, fresh);
  const spare = [...node.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const index = spare.findIndex((old) => identity(old) === identity(child));
    const [old] = index < 0 ? [] : spare.splice(index, 1);
    if (old) morph(old, child);
    return old ?? child;
  });
  for (const old of spare) old.remove();
  // Moving an element takes its focus away, so text gives way to elements and never the reverse.
  let place = node.firstChild;
  for (const child of children) {
    while (child instanceof Element && place && !(place instanceof Element)) place = place.nextSibling;
    if (child === place) place = place.nextSibling;
    else node.insertBefore(child, place);
  }
}

/**
 * @param {string} html
 * @returns {Document}
 */
function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/** @param {Document} page */
function show(page) {
  const fresh = page.querySelector("main");
  if (!fresh) return;
  morph(main, fresh);
  if (page.title !== document.title) announcer.textContent = document.title = page.title;
  if (!main.dataset["source"]) stop();
}

/** @param {boolean} isOffline */
function noteOffline(isOffline) {
  document.body.classList.toggle("offline", isOffline);
}

/**
 * @param {number} millis
 * @param {() => unknown} task
 */
function after(millis, task) {
  clearTimeout(timer);
  timer = setTimeout(task, millis);
}

function stop() {
  clearTimeout(timer);
  stream?.close();
}

/** @param {string} source */
function listen(source) {
  let hasWorked = false;
  const fail = () => {
    stop();
    if (!hasWorked) streamAfter = Date.now() + RETRY_STREAM_MILLIS;
    // Spread out, or a server that has restarted would meet all its readers at once.
    after(Math.random() * (hasWorked ? pollMillis / 4 : 500), follow);
  };
  const heard = () => {
    hasWorked = true;
    noteOffline(false);
    after(SILENCE_MILLIS, fail);
  };
  after(FIRST_EVENT_MILLIS, fail);
  stream = new EventSource(source);
  stream.addEventListener("error", fail);
  stream.addEventListener("beat", heard);
  stream.addEventListener("gone", () => leave(source));
  stream.addEventListener("page", (event) => {
    heard();
    show(parse(JSON.parse(event.data)));
  });
}

/**
 * The address itself says why the page is no longer theirs, or asks them to sign in.
 * @param {string} source
 */
function leave(source) {
  stop();
  location.replace(source);
}

/**
 * @param {string} source
 * @returns {Promise<void>}
 */
async function poll(source) {
  after(pollMillis * (0.75 + Math.random() / 2), follow);
  try {
    const response = await fetch(source, { redirect: "manual", signal: AbortSignal.timeout(10000) });
    noteOffline(!response.ok);
    if (response.ok) show(parse(await response.text()));
    else if ([0, 403, 404].includes(response.status)) leave(source);
  } catch {
    noteOffline(true);
  }
}

/** A page that nobody can see holds no connection, and catches up as soon as it is looked at. */
function follow() {
  stop();
  const source = main.dataset["source"];
  if (!source || document.hidden) return;
  if (Date.now() < streamAfter) void poll(source);
  else listen(source);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @returns {Promise<void>}
 */
async function send(form, button) {
  const body = new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]));
  try {
    const response = await fetch(form.action, { method: "POST", body });
    const page = parse(await response.text());
    if (page.querySelector("main")?.dataset["source"] !== main.dataset["source"]) throw new Error(response.statusText);
    form.closest("details")?.removeAttribute("open");
    for (const own of main.querySelectorAll("[data-own]")) {
      const fresh = page.getElementById(own.id);
      if (fresh && own.contains(form)) own.replaceWith(fresh);
      else if (fresh && !own.querySelector("form")) own.replaceChildren(...fresh.childNodes);
    }
    // An open stream brings the rest, and may already have brought something newer.
    if (stream?.readyState !== EventSource.OPEN) show(page);
  } catch {
    const alert = Object.assign(document.createElement("p"), { className: "callout wrong", role: "alert" });
    alert.textContent = "That may not have gone through. Check the page, and try again if it has not.";
    main.querySelector("[data-own][aria-live]")?.replaceChildren(alert);
    follow();
  }
  button?.removeAttribute("aria-busy");
}

/** @type {WeakSet<HTMLFormElement>} */
const sending = new WeakSet();

main.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && "quick" in form.dataset)) return;
  event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  void send(form, event.submitter).finally(() => sending.delete(form));
});

// A drawer may open below the edge of the part that scrolls.
main.addEventListener(
  "toggle",
  ({ target }) => target instanceof HTMLDetailsElement && target.open && target.scrollIntoView({ block: "nearest" }),
  { capture: true },
);

document.addEventListener("visibilitychange", follow);
addEventListener("online", follow);
addEventListener("pagehide", stop);
addEventListener("pageshow", (event) => event.persisted && follow());
follow();
