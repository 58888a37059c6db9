// Except for passkeys, the console works without this script. It keeps live panels fresh, ticks a whole column, and goes
// to the search box on "/".

const REFRESH_MILLIS = 3000;

/** @returns {Promise<void>} */
async function refresh() {
  const response = document.hidden ? null : await fetch(location.href, { redirect: "manual" }).catch(() => null);
  if (response?.ok) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const panel of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(panel.id);
      if (fresh && fresh.innerHTML !== panel.innerHTML && !panel.contains(document.activeElement)) {
        panel.replaceChildren(...fresh.childNodes);
      }
    }
  }
  setTimeout(() => void refresh(), REFRESH_MILLIS);
}

if (document.querySelector("[data-live]")) {
  setTimeout(() => void refresh(), REFRESH_MILLIS);
}

for (const heading of document.querySelectorAll("th.tick")) {
  const all = Object.assign(document.createElement("input"), { type: "checkbox", ariaLabel: "Choose all on this page" });
  all.addEventListener("change", () => {
    for (const box of heading.closest("table")?.querySelectorAll("input") ?? []) {
      box.checked = all.checked;
    }
  });
  heading.append(all);
}

addEventListener("keydown", (event) => {
  const search = document.querySelector("input[type=search]");
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (event.key === "/" && !isTyping && search instanceof HTMLElement) {
    event.preventDefault();
    search.focus();
  }
});

// A new list most likely runs where its maker is.
for (const menu of document.querySelectorAll("select")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ("localZone" in menu.dataset && menu.value === "UTC" && [...menu.options].some(({ value }) => value === zone)) {
    menu.value = zone;
  }
}

// A search that ran out of time before it found anything goes on by itself.
for (const link of document.querySelectorAll(".empty + .buttons a")) {
  if (link instanceof HTMLAnchorElement && link.textContent === "Keep searching") {
    location.replace(link.href);
  }
}

/**
 * Has the browser answer the server's challenge, and sends the form with that answer.
 * @param {HTMLFormElement} form
 * @returns {Promise<void>}
 */
async function sendWithPasskey(form) {
  const body = new URLSearchParams({ csrf: String(new FormData(form).get("csrf")) });
  const { publicKey } = await (await fetch(`${form.action}/challenge`, { method: "POST", body })).json();
  const answer = await (form.id === "add-passkey"
    ? navigator.credentials.create({ publicKey: PublicKeyCredential.parseCreationOptionsFromJSON(publicKey) })
    : navigator.credentials.get({ publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(publicKey) }));
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "passkey", value: JSON.stringify(answer) }));
  form.submit();
}

for (const form of [...document.forms].filter(({ id }) => id === "add-passkey" || id === "use-passkey")) {
  const fault = Object.assign(document.createElement("p"), { className: "callout wrong", role: "alert" });
  fault.textContent = "No passkey was given. Try again, or use another way.";
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    fault.remove();
    sendWithPasskey(form).catch(() => form.prepend(fault));
  });
}
