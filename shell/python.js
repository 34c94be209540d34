// Starts Python, with Lifepath in it: from a snapshot of its memory, or else plainly, taking one.
// Pyodide's calls for snapshots are private, so try tests/site/test_waking.py on any new version.
import { once } from "./once.js";
import { filesOf, part } from "./parts.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import release from "./release.js";
import { dropSnapshot, keepSnapshot, keptSnapshot } from "./snapshot.js";

// Pyodide fetches its own two files by address, so these addresses lead to the kept copies.
const HOME = `${registration.scope}pyodide/`;
const OWN = { [`${HOME}pyodide.asm.wasm`]: "python", [`${HOME}python_stdlib.zip`]: "stdlib" };
const network = self.fetch.bind(self);
self.fetch = (url, options) => (OWN[url] ? part(OWN[url]) : network(url, options));

const TYPST = "/app/typst/_typst.abi3.so";
// Collecting garbage among modules as they load only slows the start.
const LOAD = `
import gc, sys
gc.disable()
sys.path.insert(0, "/app")
from lifepath.web.browser import Site
site = Site(campaign, base)
site.warm()
gc.freeze()
gc.enable()
`;

function write(FS, files) {
  const folders = new Set();
  for (const [name, bytes] of files) {
    const folder = `/app/${name}`.replace(/\/[^/]*$/, "");
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(`/app/${name}`, bytes, { canOwn: true });
  }
}

// A snapshot holds neither files nor the table of functions, but its memory points into that table.
// So every start loads each extension before Python runs, in one order.
function prepare(module, bundles) {
  for (const files of bundles) write(module.FS, files);
  for (const name of bundles.flatMap((files) => [...files.keys()]).filter((name) => name.endsWith(".so"))) {
    const exports = {};
    module.loadDynamicLibrary(`/app/${name}`, { global: false, nodelete: true }, exports);
    for (const symbol in exports) if (symbol.startsWith("PyInit_")) module.addFunction(exports[symbol]);
  }
}

async function boot(reading, snapshot) {
  let functions;
  async function create(module) {
    const bundles = await reading;
    let fault;
    module.onRuntimeInitialized = () => {
      try {
        prepare(module, bundles);
        functions = module.wasmTable.length;
        // The second word of a snapshot is where its memory begins.
        const size = snapshot && snapshot.length - new Uint32Array(snapshot.buffer, 0, 2)[1];
        if (size > module.HEAP8.length) module.growMemory(size);
      } catch (error) {
        fault = error;
      }
    };
    await createPyodideModule(module);
    if (fault) throw fault;
    return module;
  }
  const pyodide = await loadPyodide({
    indexURL: HOME,
    createPyodideModule: create,
    lockFileContents: release.pyodide,
    env: { PYTHONDONTWRITEBYTECODE: "1" },
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
  });
  pyodide._api.config._loadSnapshot = snapshot = undefined; // or it would stay in memory
  return { pyodide, tableUnchanged: () => functions === pyodide._module.wasmTable.length };
}

async function restored(reading) {
  const snapshot = await keptSnapshot();
  if (!snapshot) return;
  try {
    const { pyodide } = await boot(reading, snapshot);
    pyodide.runPython("import random; random.seed()");
    return pyodide;
  } catch {
    await dropSnapshot();
  }
}

async function plain(reading, campaign) {
  const { pyodide, tableUnchanged } = await boot(reading);
  const base = new URL(registration.scope).pathname;
  pyodide.runPython(`campaign, base = ${JSON.stringify([campaign, base])}${LOAD}`);
  if (tableUnchanged()) keepSnapshot(() => pyodide.makeMemorySnapshot());
  return pyodide;
}

export async function startPython(campaign) {
  const reading = Promise.all(["libraries", "lifepath"].map(filesOf));
  const pyodide = (await restored(reading)) ?? (await plain(reading, campaign));
  const [{ FS, _module: module }, site] = [pyodide, pyodide.globals.get("site")];
  // Python would read the library into its memory, and copy it out again. It finds it loaded.
  async function addPdfEngine() {
    const library = await WebAssembly.compileStreaming(part("typst"));
    module.preloadedWasm[TYPST] = await module.loadWebAssemblyModule(library, { loadAsync: true }, TYPST, {});
    write(FS, await filesOf("pdf"));
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  }
  return {
    FS,
    forget: () => site.forget(),
    async answer(request) {
      const given = pyodide.toPy(request);
      const answer = await site.answer(given);
      const plain = answer.toJs({ dict_converter: Object.fromEntries });
      for (const each of [given, answer]) each.destroy();
      return plain;
    },
    addPdfEngine: once(addPdfEngine),
  };
}
