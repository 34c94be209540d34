// Installs or wakes the worker. The build puts this ahead of entrance.js, and of meanwhile.js.
const workers = navigator.serviceWorker;
const BROWSERS =
  "It needs an https address and a whole browser: Safari 16.4, Firefox 147, Chrome or later. " +
  "It cannot run inside another app's window, or in Lockdown Mode.";

// Resolves once Lifepath is answering. `fetching` is told how the download is getting on.
async function wake(root, fetching) {
  if (!(workers && self.WebAssembly && self.DecompressionStream)) throw new Error(BROWSERS);
  const known = await workers.getRegistration(root);
  const ours = known?.scope === new URL(root, location).href && known.active;
  const registration = ours ? known : await workers.register(`${root}sw.js`, { type: "module" });
  let fault = "Check your connection, and that the browser has room.";
  new BroadcastChannel(registration.scope).onmessage = ({ data }) => {
    if (data.what !== "Lifepath") return;
    fault = data.fault ?? fault;
    if (data.total) fetching(data);
  };
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  if (!worker) throw new Error(fault);
  let asking;
  await new Promise((resolve, reject) => {
    let started = false;
    function look() {
      if (worker.state === "activated" && started) resolve();
      if (worker.state !== "redundant") return;
      registration.active ? resolve() : reject(new Error(fault)); // a newer version may have taken over
    }
    function ask() {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => (data ? reject(new Error(data)) : look((started = true)));
      worker.postMessage("start", [port2]);
    }
    worker.onstatechange = look;
    asking = setInterval(ask, 4000); // a browser ends a worker that nobody speaks to
    ask();
    look();
  }).finally(() => clearInterval(asking));
}

function whyNot(error) {
  const blocked = ["SecurityError", "NotSupportedError"].includes(error.name);
  const cause = error.name === "TypeError" ? `Check your connection. ${BROWSERS}` : error.message;
  return `Lifepath could not start. ${blocked ? "Allow this site to store data." : cause}`;
}

