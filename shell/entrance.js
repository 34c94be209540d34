// Installs or wakes the worker, shows how it is getting on, and then asks it for this address.
const [bar, stage, again] = ["progress", "#stage", "button"].map((each) => document.querySelector(each));
const { root } = document.documentElement.dataset; // empty where the depth is unknown
const workers = navigator.serviceWorker;

function fail(words) {
  if (bar.hidden) return;
  [stage.textContent, bar.hidden, again.hidden] = [words, true, false];
}

async function enter() {
  if (!workers) throw new Error("It needs an https address, and a window that is not private.");
  const known = await workers.getRegistration();
  if (!root && !known) return fail("There is no such page, or it is in another browser's campaign.");
  const registration = root ? await workers.register(`${root}sw.js`, { type: "module" }) : known;
  let fault = "Check your connection, and that the browser has room.";
  new BroadcastChannel(registration.scope).onmessage = ({ data }) => {
    if (data.what !== "Lifepath" || bar.hidden) return;
    fault = data.fault ?? fault;
    if (!data.total) return;
    Object.assign(bar, { max: data.total, value: data.done });
    stage.textContent = data.done < data.total ? `Fetching ${data.words}. This happens once.` : "Starting";
  };
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  if (!worker) throw new Error(fault);
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("start", [port2]);
  await new Promise((resolve, reject) => {
    let started = false;
    function look() {
      if (worker.state === "activated" && started) resolve();
      if (worker.state !== "redundant") return;
      registration.active ? resolve() : reject(new Error(fault)); // a newer version may have taken over
    }
    port1.onmessage = ({ data }) => (data ? reject(new Error(data)) : look((started = true)));
    worker.onstatechange = look;
    look();
  });
  // A host ends a folder's address with a slash. From the same address, a browser would only scroll.
  const address = new URL(location);
  const path = address.pathname.replace(/index\.html$/, "");
  address.pathname = path === new URL(registration.scope).pathname ? path : path.replace(/\/$/, "");
  if (address.hash) history.replaceState(null, "", `${address.search || "?"}&`);
  location.replace(address);
}

again.onclick = () => location.reload();
enter().catch((error) => {
  const blocked = ["SecurityError", "NotSupportedError"].includes(error.name);
  const cause = error.name === "TypeError" ? "Check your connection, and that the browser is up to date." : error.message;
  fail(`Lifepath could not start. ${blocked ? "Allow this site to store data." : cause}`);
});
