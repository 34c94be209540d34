// Runs first in a home page that is shown before Lifepath is awake: the build's, or the one last seen.
// A press waits. If the page proves to be current it stays, and the press is made. If not, a link is
// still followed, but a form is not sent: page.js puts what was typed into the page as it now stands.
const { held, stamp } = document.currentScript.dataset;
const root = new URL("..", document.currentScript.src).href;
const MARKS = {
  built: "This page was made ahead of time. Read on, or press anything, while Lifepath starts.",
  seen: "This is the page as you last saw it. Lifepath is waking.",
};

const make = (tag, more) => Object.assign(document.createElement(tag), more);
const bar = make("div", { id: "waking", className: "toast" });
const [mark, note] = [make("span", { textContent: MARKS[held] }), make("small")];
mark.setAttribute("role", "status");
bar.append(mark, note);
// The mark is there from the first paint.
new MutationObserver((_, watch) => document.body && watch.disconnect(document.body.append(bar))).observe(
  document.documentElement,
  { childList: true },
);

const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
const waiting = new AbortController();
let press, refused;

function hold(event, control, changes, again) {
  event.preventDefault();
  event.stopImmediatePropagation();
  press = { words: control?.textContent.trim() || "That", changes, again };
  if (!refused) mark.textContent = `“${press.words}” is waiting for Lifepath to start.`;
}

function holdLink(event) {
  const link = event.target.closest("a[href]");
  if (!link?.href.startsWith?.(root) || link.getAttribute("href").startsWith("#")) return;
  if (!(event.defaultPrevented || event.ctrlKey || event.metaKey)) hold(event, link, false, () => link.click());
}

function holdForm(event) {
  const { target: form, submitter } = event;
  const method = submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  hold(event, submitter, method === "post", () => form.requestSubmit(submitter));
}

addEventListener("click", holdLink, { signal: waiting.signal });
addEventListener("submit", holdForm, { signal: waiting.signal, capture: true });

// The page's own scripts wait too.
const network = fetch.bind(self);
const current = new Promise((resolve) => waiting.signal.addEventListener("abort", resolve));
self.fetch = (...request) => current.then(() => network(...request));

// Each field that was changed, as a selector and its state. A tick may be what keeps a line secret.
function typed() {
  const fields = document.querySelectorAll("input:not([type=file]), textarea");
  return [...fields].flatMap(({ id, name, value, defaultValue, checked, defaultChecked }) => {
    if (checked !== defaultChecked) return [[`[name="${CSS.escape(name)}"][value="${CSS.escape(value)}"]`, { checked }]];
    return id && value !== defaultValue ? [[`#${CSS.escape(id)}`, { value }]] : [];
  });
}

function renew() {
  addEventListener("pagehide", () => {
    sessionStorage.setItem("renewed", JSON.stringify({ words: press?.words, typed: typed() }));
  });
  location.reload();
}

async function start() {
  // A worker that has yet to be installed need not wait. One that serves the stylesheets must.
  if (workers?.controller) await parsed;
  await wake(root, ({ done, total, words }) => {
    note.textContent = done < total ? `Fetching ${words}. This happens once.` : "";
  });
  await parsed;
  const now = await network(`${root}stamp?shown=${held}`).then((answer) => answer.text(), String);
  const same = now === stamp && (held === "seen" || !location.search); // a host ignores a query
  if (!same && (!press || press.changes)) return renew();
  if (same) bar.remove();
  waiting.abort();
  press?.again();
}

start().catch((error) => {
  refused = mark.textContent = whyNot(error);
  note.replaceWith(make("button", { textContent: "Try again", onclick: () => location.reload() }));
});
