// What every page of the site adds: it keeps the worker awake, and asks the browser to keep the data.
const $ = (selector) => document.querySelector(selector);
const show = (selector, shown) => document.querySelectorAll(selector).forEach((each) => (each.hidden = !shown));
const scope = new URL("..", import.meta.url).href;
const workers = navigator.serviceWorker;
const tell = (words, ...ports) => workers?.controller?.postMessage(words, ports);

// An iPhone stops a worker that has been idle for ten seconds. But a new version takes over only
// when the old worker has stopped, and a message would start that one again.
async function keepAwake() {
  const { installing, waiting } = (await workers?.getRegistration(scope)) ?? {};
  if (!installing && !waiting) tell("start");
}
setInterval(keepAwake, 4000);
document.addEventListener("visibilitychange", () => document.hidden || keepAwake());
workers?.addEventListener("controllerchange", () => tell("start"));

// Printing

const toast = $("#fetching");
function showFetching({ what, done, total, words }) {
  toast.hidden = !total;
  if (toast.hidden) return;
  Object.assign($("#fetching progress"), { max: total, value: done });
  $("#fetching span").textContent = done < total ? `Fetching ${what}, once: ${words}` : `Starting ${what}`;
}
$("#fetching button").onclick = () => tell("cancel");
// A Home Screen app has no buttons of its own for these.
for (const button of document.querySelectorAll("[data-print]")) button.onclick = () => print();
$("#back")?.addEventListener("click", () => history.back());

// A page that stands in for a PDF goes on fetching the engine, and offers the file when it has come.
// It asks until it is answered, since a browser may end the worker in the middle of a slow fetch.
async function engineComes() {
  let asking;
  const fault = await new Promise((resolve) => {
    function ask() {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      tell("pdf", port2);
    }
    asking = setInterval(ask, 4000);
    ask();
  });
  clearInterval(asking);
  if (fault) return false;
  show("#fetching, [data-engine=missing]", false);
  show("[data-engine=come]", true);
  return true;
}
if ($("[data-engine]")) {
  // To ask during an attempt would only join it, though it began offline and is about to fail.
  let attempt = engineComes();
  addEventListener("online", () => (attempt = attempt.then((came) => came || engineComes())));
}

// Files, in an iPhone's Home Screen app. A share needs a press of its own.

function offer({ name, type, body }) {
  const files = [new File([body], name, { type })];
  const [share, close] = document.querySelectorAll("#file button");
  $("#file span").textContent = `${name} is ready.`;
  close.onclick = () => show("#file", false);
  share.onclick = () => {
    if (navigator.canShare?.({ files })) return navigator.share({ files }).then(close.onclick, () => {});
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(files[0]), download: name }).click();
  };
  show("#file", true);
}
if (navigator.standalone) navigator.locks.request(`${scope} takes files`, { mode: "shared" }, () => new Promise(() => {}));

new BroadcastChannel(scope).onmessage = ({ data }) => {
  if (data.file) navigator.standalone && offer(data.file);
  else if (data.what !== "Lifepath") showFetching(data); // a new version arrives quietly
};

// Keeping the campaign

// Only an iPhone or an iPad says that it is not standalone, and a tab there is never granted it.
const inSafariTab = navigator.standalone === false && navigator.maxTouchPoints > 0;
show("[data-tab]", inSafariTab);

async function keep(ask) {
  if (inSafariTab || !navigator.storage?.persist) return;
  const kept = await (ask ? navigator.storage.persist() : navigator.storage.persisted());
  for (const each of document.querySelectorAll("[data-kept]")) each.hidden = each.dataset.kept !== `${kept}`;
}

// Some browsers put the question to the user, so it waits until there is something to keep.
const asking = "changed" in toast.dataset && !sessionStorage.getItem("asked");
if (asking) sessionStorage.setItem("asked", "yes");
keep(asking);
$("#keep")?.addEventListener("click", () => keep(true));
$("#download")?.addEventListener("click", () => show("#saved", true));

addEventListener("beforeinstallprompt", (event) => {
  if (!$("#install")) return;
  Object.assign($("#install"), { hidden: false, onclick: () => event.prompt() });
});

// A home that has replaced one that was out of date: see meanwhile.js.

const renewed = JSON.parse(sessionStorage.getItem("renewed"));
sessionStorage.removeItem("renewed");
if (renewed) {
  for (const [selector, state] of renewed.typed) Object.assign($(selector) ?? {}, state);
  if (renewed.words) {
    $("#renewed span").textContent =
      `The page had changed, so “${renewed.words}” was not done. This is how things stand: press it again if you still want it.`;
    $("#renewed button").onclick = () => show("#renewed", false);
    show("#renewed", true);
  }
  document.body.classList.add("renewing"); // a press that was on its way must not land on this
  setTimeout(() => document.body.classList.remove("renewing"), 400);
}
