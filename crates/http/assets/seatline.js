// Every page works without this script. It adds the copy button, narrows an application's choices to the child's grade,
// takes a guest to the first field at fault, shows that a form is on its way, and keeps private pages out of history.

/**
 * @param {HTMLButtonElement} button
 * @param {HTMLInputElement} source
 * @returns {Promise<void>}
 */
async function copy(button, source) {
  button.dataset["label"] ??= button.textContent;
  source.select();
  try {
    await navigator.clipboard.writeText(source.value);
    button.textContent = button.dataset["saysCopied"] ?? "Copied";
  } catch {
    // The clipboard is closed to pages served without TLS. The link is selected, ready to copy by hand.
    button.textContent = button.dataset["saysSelected"] ?? "Selected";
  }
  setTimeout(() => (button.textContent = button.dataset["label"] ?? ""), 2000);
}

for (const button of document.querySelectorAll("button")) {
  const source = document.getElementById(button.dataset["copy"] ?? "");
  if (source instanceof HTMLInputElement) {
    button.hidden = false;
    button.addEventListener("click", () => void copy(button, source));
  }
}

function narrowChoices() {
  for (const option of document.querySelectorAll("option")) {
    const isForOthers = ["term", "grade"].some((name) => {
      const [own, answer] = [option.dataset[name], option.form?.querySelector(`input[name=${name}]:checked`)];
      return own !== undefined && answer instanceof HTMLInputElement && answer.value !== own;
    });
    // Safari shows hidden options, but honours disabled ones.
    option.hidden = option.disabled = isForOthers;
    option.selected &&= !isForOthers;
  }
}

if (document.querySelector("option[data-term], option[data-grade]")) {
  narrowChoices();
  addEventListener("change", narrowChoices);
}

const wrongField = document.querySelector("[aria-invalid]");
if (wrongField instanceof HTMLElement) {
  wrongField.focus();
}

addEventListener("submit", (event) => event.submitter?.setAttribute("aria-busy", "true"));

// After a tap on a row's button the next row slides under the finger, so the second half of a double tap must miss.
const SETTLING_MILLIS = 700;

function settle() {
  const left = Number(sessionStorage.getItem("tappedAt")) + SETTLING_MILLIS - Date.now();
  const isSettling = left > 0 && left <= SETTLING_MILLIS;
  document.documentElement.classList.toggle("settling", isSettling);
  if (isSettling) setTimeout(settle, left);
}

if (location.pathname.startsWith("/staff")) {
  settle();
  addEventListener("submit", (event) => {
    if (!event.submitter?.closest("td, [data-quick]")) return;
    sessionStorage.setItem("tappedAt", String(Date.now()));
    settle();
  });
}

// The back button restores a page as it was left.
addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll("[aria-busy]")) {
    button.removeAttribute("aria-busy");
  }
});

// A second click would find the link spent, and the browser would throw away the answer to the first.
for (const form of document.querySelectorAll("form[data-once]")) {
  let sentAt = 0;
  form.addEventListener("submit", (event) => {
    if (Date.now() - sentAt < 10_000) event.preventDefault();
    else sentAt = Date.now();
  });
}

// Some browsers keep even a `no-store` page for the back button, and by then its reader may have signed out.
if (document.querySelector("[data-private]") || location.pathname.startsWith("/staff")) {
  addEventListener("pagehide", (event) => event.persisted && document.body.replaceChildren());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
