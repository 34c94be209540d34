// Starts Python, with Lifepath in it.
import { part } from "./parts.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import release from "./release.js";

// Pyodide fetches its own two files by address, so these addresses lead to the kept copies.
const HOME = `${registration.scope}pyodide/`;
const OWN = { [`${HOME}pyodide.asm.wasm`]: "python", [`${HOME}python_stdlib.zip`]: "stdlib" };
const network = self.fetch.bind(self);
self.fetch = (url, options) => (OWN[url] ? part(OWN[url]) : network(url, options));

const bytesOf = async (name) => new Uint8Array(await (await part(name)).arrayBuffer());

// A bundle is a line that lists its files, then their bytes.
function unpack(FS, bytes) {
  let at = bytes.indexOf(10) + 1;
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const folder = `/app/${name}`.replace(/\/[^/]*$/, "");
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(`/app/${name}`, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

export async function startPython(campaign) {
  const [pyodide, ...bundles] = await Promise.all([
    loadPyodide({
      indexURL: HOME,
      createPyodideModule,
      lockFileContents: release.pyodide,
      env: { PYTHONDONTWRITEBYTECODE: "1" },
    }),
    ...["libraries", "lifepath"].map(bytesOf),
  ]);
  const { FS } = pyodide;
  for (const bytes of bundles) unpack(FS, bytes);
  pyodide.runPython("import sys; sys.path.insert(0, '/app')");
  // Collecting garbage among modules as they load only slows the start.
  pyodide.runPython("import gc; gc.disable(); import lifepath.web.browser; gc.freeze(); gc.enable()");
  const site = pyodide.pyimport("lifepath.web.browser").Site(campaign, new URL(registration.scope).pathname);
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
    async addPdfEngine() {
      unpack(FS, await bytesOf("pdf"));
      pyodide.runPython("import importlib; importlib.invalidate_caches()");
    },
  };
}
