// The site's files: fetched once with progress, checked, and kept for use offline.
import release from "./release.js";

const { scope } = registration;
const news = new BroadcastChannel(scope);
const address = (name) => scope + release.parts[name].path;
const kept = () => caches.open(scope);
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

export const announce = (words) => news.postMessage(words);
export const ESSENTIAL = Object.keys(release.parts).filter((name) => name !== "pdf");
export const partAt = (url) => ESSENTIAL.find((name) => address(name) === url);
export const part = async (name) => (await kept()).match(address(name));

async function download(name, signal, arrived) {
  const { path, hash } = release.parts[name];
  const response = await fetch(address(name), { signal, cache: "no-store" }).catch(() => null);
  if (!response) throw new Error("Check your connection, and try again.");
  if (!response.ok) throw new Error("The site has changed. Reload the page, and try again.");
  const counter = new TransformStream({
    transform(chunk, next) {
      arrived(chunk.length);
      next.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  const found = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (`sha256-${btoa(String.fromCharCode(...found))}` !== hash) {
    throw new Error("A file arrived damaged. Try again.");
  }
  const packed = path.endsWith(".bin");
  const body = packed ? new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")) : bytes;
  const type = name === "python" ? "application/wasm" : response.headers.get("content-type");
  await (await kept()).put(address(name), new Response(body, { headers: { "content-type": type } }));
}

// `what` is what the pages call these parts.
export async function provide(names, what, signal) {
  const held = await Promise.all(names.map(part));
  const missing = names.filter((_, place) => !held[place]);
  const total = missing.reduce((sum, name) => sum + release.parts[name].size, 0);
  let [done, told] = [0, 0];
  function arrived(bytes) {
    done += bytes;
    if (done < total && performance.now() - told < 100) return;
    told = performance.now();
    announce({ what, done, total, words: `${megabytes(done)} of ${megabytes(total)} MB` });
  }
  try {
    await Promise.all(missing.map((name) => download(name, signal, arrived)));
  } catch (error) {
    throw error.name === "QuotaExceededError" ? new Error("The browser's storage is full.") : error;
  }
}

export async function dropOtherVersions() {
  const [cache, wanted] = [await kept(), Object.keys(release.parts).map(address)];
  for (const each of await cache.keys()) if (!wanted.includes(each.url)) await cache.delete(each);
}
