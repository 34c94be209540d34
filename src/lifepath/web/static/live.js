// Every page works as plain forms. This adds moves without reloading, advice, live odds and progress.
import { disturbs, morph } from "./morph.js";

const $ = (selector, within = document) => within.querySelector(selector);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function load(url, options = {}) {
  const response = await fetch(url, { ...options, headers: { "X-Live": "1" } });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!$("#main", page)) throw new Error("Not a page");
  $("#offline").hidden = true;
  return page;
}

const offline = () => ($("#offline").hidden = false);

// Moves

let moving = false;
let advising = new AbortController();

async function move(form, button) {
  if (moving) return;
  moving = true;
  advising.abort(); // a browser has few connections, and old advice must not hold them
  advising = new AbortController();
  try {
    const body = new URLSearchParams(new FormData(form, button));
    const page = await load(form.getAttribute("action"), { method: "POST", body });
    if ($("#watched") && $("#watched", page)?.dataset.at !== $("#watched").dataset.at) {
      return location.assign($("#watched").dataset.at); // that life is over, and its sheet is elsewhere
    }
    const told = document.querySelectorAll(".event").length;
    morph($("#main"), $("#main", page));
    const news = [...document.querySelectorAll(".event > p")].slice(told).slice(-12);
    const said = [...news, $("#prompt")].map((each) => each?.textContent);
    $("#announcer").textContent = said.join(" ");
    face(button?.value === "undo");
    confront();
  } catch {
    offline();
  } finally {
    moving = false;
  }
}

// Whatever the address or the last scroll points at, a fault comes first.
function confront() {
  const fault = $("#main [role=alert]");
  if (!fault) return;
  ($("#main [aria-invalid]") || fault).focus({ preventScroll: true });
  const whole = fault.closest(".field") || fault;
  whole.scrollIntoView({ block: whole.offsetHeight > 0.9 * innerHeight ? "start" : "center" });
}

function face(undoing) {
  const now = $("#now");
  if (!now) return;
  const again = undoing && $("[value=undo]:enabled", now);
  (again || $("[name=dice], .suggested", now) || $("#prompt")).focus({ preventScroll: true });
  now.scrollIntoView({ block: now.offsetHeight > 0.65 * innerHeight ? "start" : "nearest" });
  advise();
}

async function advise() {
  const url = $("#now")?.dataset.advice;
  const current = () => !moving && $("#now")?.dataset.advice === url;
  if (!url) return;
  await pause(200);
  while (current()) {
    const page = await load(url, { signal: advising.signal }).catch(() => null);
    if (!page || !current() || $("#now", page)?.dataset.move !== $("#now").dataset.move) return;
    const rough = $("#now", page).dataset.advice && $(".verdict b", page); // it sharpens when asked again
    const chosen = $(".scale select")?.value;
    morph($("#now [data-turn]"), $("#now [data-turn]", page));
    if (chosen) showValue(chosen);
    if (!rough) delete $("#now").dataset.advice;
  }
}

function showValue(value) {
  $(".scale select").value = value;
  for (const each of document.querySelectorAll(".scale .value")) each.hidden = each.dataset.value !== value;
}

document.addEventListener("input", ({ target }) => target.matches(".scale select") && showValue(target.value));

document.addEventListener("submit", (event) => {
  clearTimeout(typing);
  if (!("turn" in event.target.dataset)) return;
  event.preventDefault();
  move(event.target, event.submitter);
});

// The second half of a double click, or a held key, would answer the next question unseen.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
  const link = event.target.closest("[data-copy]");
  if (link && navigator.clipboard) {
    event.preventDefault();
    navigator.clipboard.writeText(link.href).then(
      () => (link.textContent = $("#announcer").textContent = "Link copied"),
      () => location.assign(link.href),
    );
  }
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("#now")) event.preventDefault();
  const menu = event.key === "Escape" && event.target.closest(".menu[open]");
  if (menu) {
    menu.open = false;
    $("summary", menu).focus();
  }
});

// Forms that follow their own changes

let typing;
let asked = 0;

async function refresh(form) {
  const region = form.dataset.live;
  const query = new URLSearchParams(new FormData(form));
  if (region === "options") query.delete("seed"); // only the button starts the work
  for (const [name, value] of [...query]) if (!value) query.delete(name, value);
  const action = $("[data-follow]", form)?.formAction ?? form.getAttribute("action");
  const url = `${new URL(action, location).pathname}?${query}`;
  const turn = ++asked;
  const page = await load(url).catch(() => void offline());
  const fresh = page?.getElementById(region);
  if (!fresh || turn !== asked) return;
  const seed = $("[name=seed]", form)?.value;
  morph(document.getElementById(region), fresh);
  if (seed) $("[name=seed]", form).value = seed;
  if (region === "main") history.replaceState(null, "", url);
}

function changed({ target, type }) {
  const form = target.form;
  if (!form?.dataset.live) return;
  if (form.dataset.live === "options" && !["pack", "by"].includes(target.name)) return;
  if (target.matches("#listing [type=checkbox]")) return;
  if (type === "change" && target.matches("[type=search]")) return;
  clearTimeout(typing);
  asked++;
  const slow = type === "input" && target.matches("[type=text]");
  typing = setTimeout(refresh, slow ? 600 : 120, form);
}

// On a slow device, somebody may have typed before this script came.
for (const form of document.querySelectorAll("[data-live]")) {
  const untouched = form.cloneNode(true);
  untouched.reset();
  const [fields, first] = [form, untouched].map((each) => each.querySelectorAll("input, select"));
  fields.forEach((target, at) => {
    if (target.value !== first[at].value || target.checked !== first[at].checked) changed({ target, type: "input" });
  });
}

document.addEventListener("input", changed);
document.addEventListener("change", (event) => {
  const { target } = event;
  if (target.type !== "file") return changed(event);
  const largest = Number(target.dataset.largest);
  const over = target.files[0]?.size > largest;
  target.setCustomValidity(over ? `That file is over the limit of ${largest / 1e6} MB.` : "");
  target.reportValidity();
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-all]")) return;
  for (const box of target.form.querySelectorAll("[name=who]")) box.checked = target.checked;
});

// The packs that are ticked go along to another system.
document.addEventListener("input", ({ target }) => {
  if (target.name !== "pack") return;
  for (const tab of document.querySelectorAll("[aria-label='Rule system'] a")) {
    const url = new URL(tab.href);
    url.searchParams.delete("pack");
    for (const name of new FormData(target.form).getAll("pack")) url.searchParams.append("pack", name);
    tab.href = url;
  }
});

// Pages that follow what others do

const phone = matchMedia("(width < 56rem)");
let news = null; // the newer page that is not shown yet, and the stamp of the one that it follows

function showNews() {
  const before = $("#now")?.dataset.move;
  if (news?.after === $("#watched").dataset.stamp) morph($("#watched"), news.fresh);
  news = null;
  $("#news")?.remove();
  if ($("#now")?.dataset.move === before) return advise();
  $("#announcer").textContent = $("#prompt")?.textContent;
  face(false);
  document.body.classList.add("settling"); // a press that was on its way must not answer this
  setTimeout(() => document.body.classList.remove("settling"), 500);
}

// On a phone, news that would move a control in view waits to be asked for. A new turn does not.
function offerNews() {
  const sameTurn = $("#now", news.fresh)?.dataset.move === $("#now")?.dataset.move;
  if (!(phone.matches && sameTurn && disturbs($("#watched"), news.fresh))) return showNews();
  if (!$("#news")) {
    const button = document.createElement("button");
    document.body.append(Object.assign(button, { id: "news", className: "primary", onclick: showNews }));
  }
  const words = `${news.fresh.dataset.news ?? "There is news"}: show it`;
  if ($("#news").textContent !== words) $("#news").textContent = $("#announcer").textContent = words;
}

async function watch() {
  for (;;) {
    await pause(1000);
    const { at, stamp } = $("#watched")?.dataset ?? {};
    if (!stamp || moving || document.hidden) continue;
    if (news && news.after !== stamp) showNews(); // a move has overtaken it
    try {
      const response = await fetch(`${at}?stamp=${news?.fresh.dataset.stamp ?? stamp}`);
      if (response.status === 403) return location.assign(at); // a replaced link
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      $("#offline").hidden = true;
      if (moving || $("#watched")?.dataset.stamp !== stamp) continue;
      if (response.status !== 204) {
        if ($("#watched", page)?.dataset.at !== at) return location.assign(response.url);
        news = { fresh: $("#watched", page), after: stamp };
      }
      if (news) offerNews();
    } catch {
      offline();
    }
  }
}

if ($("#watched")) watch();

// Long jobs

async function follow(panel) {
  for (;;) {
    // An inline job advances only while it is asked about, so the asking overlaps the pause.
    const asking = fetch(`/api/jobs/${panel.dataset.job}`).catch(() => null);
    const [response] = await Promise.all([asking, pause(300)]);
    $("#offline").hidden = Boolean(response);
    if (!response) continue;
    const { state, done, total } = response.ok ? await response.json() : {};
    if (state === "cancelled") return ($("output", panel).value = "Cancelled");
    const { then } = panel.dataset;
    if (state !== "running" && $("#resend")) return $("#resend").submit();
    if (state !== "running") return then ? location.replace(then) : location.reload();
    if (done) Object.assign($("progress", panel), { max: total, value: done });
    if (total) $("output", panel).value = `${done.toLocaleString()} of ${total.toLocaleString()}`;
  }
}

addEventListener("pageshow", (event) => event.persisted && location.reload());
if ($("[data-job]")) follow($("[data-job]"));
addEventListener("load", () => {
  setTimeout(() => {
    $("#now [name=dice]")?.focus();
    confront();
  });
});
advise();
