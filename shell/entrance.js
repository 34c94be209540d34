// Shows how the worker is getting on, and then asks it for this address.
const [bar, stage, again] = ["progress", "#stage", "button"].map((each) => document.querySelector(each));

function fail(words) {
  [stage.textContent, bar.hidden, again.hidden] = [words, true, false];
}

// A host's page for a missing address does not know its depth, so it looks upward for the worker.
async function findRoot() {
  if (workers?.controller) return new URL(".", workers.controller.scriptURL).href;
  for (let folder = new URL(".", location); ; folder = new URL("..", folder)) {
    const script = await fetch(`${folder}sw.js`);
    if (script.ok && (await script.text()).startsWith('import "./shell-')) return folder.href;
    if (folder.pathname === "/") throw new Error("There is no such page.");
  }
}

async function enter() {
  const root = document.documentElement.dataset.root || (await findRoot());
  await wake(root, ({ done, total, words }) => {
    if (bar.hidden) return;
    Object.assign(bar, { max: total, value: done });
    stage.textContent = done < total ? `Fetching ${words}. This happens once.` : "Starting";
  });
  // A host ends a folder's address with a slash. From the same address, a browser would only scroll.
  const address = new URL(location);
  const path = address.pathname.replace(/index\.html$/, "");
  address.pathname = path === new URL(root, location).pathname ? path : path.replace(/\/$/, "");
  if (address.hash) history.replaceState(null, "", `${address.search || "?"}&`);
  location.replace(address);
}

again.onclick = () => location.reload();
enter().catch((error) => fail(whyNot(error)));
