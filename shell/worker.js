// The service worker stands where the server would: one Lifepath answers every tab.
import { once } from "./once.js";
import { LAST_SEEN, SHELL, entrance, heldHome, rememberHome, smallFile, stampOf } from "./pages.js";
import { ENGINE, ESSENTIAL, announce, dropOtherVersions, hadEngine, provide } from "./parts.js";
import { startPython } from "./python.js";
import { SNAPSHOT, dropSnapshot } from "./snapshot.js";
import { FILE, Store, storedRevision } from "./store.js";

const { scope } = registration;
const BACKUP_PAGES = new URL("backup", scope).pathname;
const PDF = "the PDF engine";
const PATIENCE = 40_000; // milliseconds for which a page waits for the engine; a browser soon gives up
const ignore = () => {};

let awake = false;
const fetched = once(() => provide(ESSENTIAL, "Lifepath"));
async function start() {
  await fetched();
  const python = await startPython(FILE);
  awake = true;
  return { python, store: new Store(python.FS) };
}
let started = once(start);

let fetchingPdf;
const engineFetched = once(async () => {
  fetchingPdf = new AbortController();
  try {
    await provide(ENGINE, PDF, fetchingPdf.signal);
  } catch (error) {
    announce({ what: PDF });
    throw fetchingPdf.signal.aborted ? fetchingPdf.signal.reason : error;
  }
});

// Nothing is shown until its change is stored. If it cannot be, the request is answered again with
// changes refused, so that its page says so and keeps what was typed.
async function stored({ python, store }, request) {
  const ask = (more) => python.answer({ ...request, ...store.facts, shell: SHELL, ...more });
  try {
    if (await store.load()) python.forget();
    if (request.path.startsWith(BACKUP_PAGES)) await store.lendReplaced();
  } catch (error) {
    return ask({ unreadable: error.name });
  }
  let answer;
  try {
    answer = await ask();
  } catch (error) {
    store.revert();
    throw error;
  }
  try {
    await store.save(answer.copied);
    return { ...answer, revision: store.facts.revision };
  } catch (error) {
    store.revert();
    python.forget();
    await dropSnapshot(); // the campaign has first claim on the room
    return ask({ refused: error.name });
  }
}

// If the engine does not come, the request is answered with a page that the browser can print.
async function withEngine(python, inTurn, navigating) {
  const late = new Promise((resolve) => navigating && setTimeout(resolve, PATIENCE, true));
  try {
    if (await Promise.race([engineFetched(), late])) return inTurn({ no_pdf: "It is still on its way." });
    await python.addPdfEngine().finally(() => announce({ what: PDF }));
  } catch (error) {
    return error.name === "AbortError" ? { status: 204 } : inTurn({ no_pdf: error.message });
  }
  return inTurn();
}

// An iPhone's Home Screen app would open a download, with no way back. Its page holds this lock.
async function handedOver({ headers, body }) {
  const name = headers?.["content-disposition"]?.split("''")[1];
  if (!name || !(await navigator.locks.query()).held.some((lock) => lock.name === `${scope} takes files`)) return false;
  announce({ file: { name: decodeURIComponent(name), type: headers["content-type"].split(";")[0], body } });
  return true;
}

async function respond(event) {
  const http = event.request;
  const { pathname, search } = new URL(http.url);
  const request = {
    method: http.method,
    path: pathname,
    query: search.slice(1),
    headers: [...http.headers],
    body: new Uint8Array(await http.arrayBuffer()),
    ours: http.referrer.startsWith(scope),
  };
  const [lifepath, navigating] = [await started(), http.mode === "navigate"];
  // The lock also keeps out another version's worker, while one takes over from the other.
  const inTurn = (more) =>
    navigator.locks.request(scope, () =>
      stored(lifepath, { ...request, ...more }).finally(() => lifepath.store.takeBackReplaced()),
    );
  let answer = await inTurn();
  if (answer.needs_pdf) answer = await withEngine(lifepath.python, inTurn, navigating);
  if (navigating && (await handedOver(answer))) answer = { status: 204 };
  if (navigating && isHome(http) && answer.status === 200 && "revision" in answer) {
    event.waitUntil(rememberHome(new TextDecoder().decode(answer.body), answer.headers, answer.revision).catch(ignore));
  }
  return new Response(answer.body?.length ? answer.body : null, answer);
}

async function failed(error) {
  console.error(error);
  if (error.pyodide_fatal_error) {
    await dropSnapshot(); // Python has ended, so the next request starts another, plainly
    [awake, started] = [false, once(start)];
  }
  const words = "Lifepath met a fault, and nothing was changed. Go back, or reload.";
  return new Response(`${words}\n\n${error.message}`, { status: 500 });
}

// What meanwhile.js compares its page with.
async function stamp(shown) {
  const revision = await storedRevision();
  if (shown === "built" && !revision) await rememberHome().catch(ignore);
  return new Response(stampOf(revision));
}

// Whatever is done from the home ends there again, with `said` for its notice.
const isHome = (request) => request.method === "GET" && request.url.replace(/(\?said=\w+)?(#.*)?$/, "") === scope;

async function route(event) {
  const { request } = event;
  const url = new URL(request.url);
  const path = url.pathname.slice(request.url.startsWith(scope) ? new URL(scope).pathname.length : 1); // a script may ask from the root
  if (path === "stamp") return stamp(url.searchParams.get("shown"));
  if (/(^|\/)index\.html$/.test(path)) return Response.redirect(new URL(`./${url.search}`, url), 303);
  if (/^(static|shell-\w+)\//.test(path)) return (await fetched().then(() => smallFile(path))) ?? fetch(request);
  // A browser stops an idle worker. A page that is being opened shows something meanwhile, and
  // one that leads here stays in view.
  if (!awake && request.mode === "navigate" && request.method === "GET") {
    const home = isHome(request) && (await heldHome().catch(ignore));
    if (home) return home; // it starts Python once its stylesheets have been served
    if (!request.referrer.startsWith(scope)) return event.waitUntil(started().catch(ignore)), entrance();
  }
  return respond(event);
}

// A worker that fails to install is ended at once, so it first says why.
async function install() {
  try {
    await fetched();
    if (await hadEngine()) await provide(ENGINE, "Lifepath"); // PDFs go on working offline
  } catch (error) {
    announce({ what: "Lifepath", fault: error.message });
    throw error;
  }
  await skipWaiting();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) =>
  event.waitUntil(Promise.all([clients.claim(), dropOtherVersions([SNAPSHOT, LAST_SEEN])])),
);

addEventListener("fetch", (event) => {
  const { url } = event.request;
  if (new URL(url).origin !== location.origin || /\/(LICENSE|NOTICE)\.txt$/.test(url)) return;
  event.respondWith(route(event).catch(failed));
});

addEventListener("message", (event) => {
  if (event.data === "cancel") return fetchingPdf?.abort();
  const fault = (event.data === "pdf" ? engineFetched() : started()).then(() => "", (error) => error.message);
  event.waitUntil(fault.then((words) => event.ports[0]?.postMessage(words)));
});
