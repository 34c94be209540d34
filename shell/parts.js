// The site's large files: fetched once, in pieces that are checked and kept, and then held whole.
import release from "./release.js";

const { scope } = registration;
const LANES = 3;
const TRIES = 3;
const STALL = 10_000; // milliseconds with no byte, after which a piece is asked for again
const news = new BroadcastChannel(scope);
const address = (name) => scope + release.parts[name].path;
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
const sizeOf = (pieces) => pieces.reduce((sum, piece) => sum + piece.size, 0);
const piecesOf = (name) =>
  release.parts[name].pieces.map((piece, place) => ({ ...piece, url: `${address(name)}${place}.bin` }));

export const kept = () => caches.open(scope);
export const announce = (words) => news.postMessage(words);
export const ENGINE = ["pdf", "typst"];
export const ESSENTIAL = Object.keys(release.parts).filter((name) => !ENGINE.includes(name));
export const part = async (name) => (await kept()).match(address(name));

// A bundle is a line that lists its files, then their bytes.
export async function filesOf(name) {
  const bytes = new Uint8Array(await (await part(name)).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const listing = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return new Map(listing.map(([path, size]) => [path, bytes.subarray(at, (at += size))]));
}

// `arrived` is told how much of the piece has come.
async function receive({ url, size, hash }, signal, arrived) {
  const [attempt, bytes] = [new AbortController(), new Uint8Array(size)];
  const stop = () => attempt.abort();
  let [timer, response] = [setTimeout(stop, STALL)];
  signal?.addEventListener("abort", stop);
  try {
    response = await fetch(url, { signal: attempt.signal, cache: "no-store" });
    const reader = response.body.getReader();
    for (let at = 0, chunk; response.ok && at < size && (chunk = (await reader.read()).value); ) {
      bytes.set(chunk.subarray(0, size - at), at);
      arrived((at = Math.min(at + chunk.length, size)));
      clearTimeout(timer);
      timer = setTimeout(stop, STALL);
    }
  } catch {
    throw new Error("Check your connection, and try again.");
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
  if (!response.ok) throw new Error("The site has changed. Reload the page, and try again.");
  const found = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (`sha256-${btoa(String.fromCharCode(...found))}` !== hash) throw new Error("A file arrived damaged. Try again.");
  return bytes;
}

async function download(piece, signal, arrived) {
  for (let tried = 1; ; tried++) {
    if (signal?.aborted) throw signal.reason;
    try {
      return await receive(piece, signal, arrived);
    } catch (error) {
      if (tried === TRIES) throw error;
    }
  }
}

async function join(cache, name) {
  const urls = piecesOf(name).map((piece) => piece.url);
  const pieces = await Promise.all(urls.map(async (url) => (await cache.match(url)).arrayBuffer()));
  const whole = new Blob(pieces).stream().pipeThrough(new DecompressionStream("gzip"));
  // A browser compiles only what has this type, and nothing else that reads a part minds it.
  await cache.put(address(name), new Response(whole, { headers: { "content-type": "application/wasm" } }));
  await Promise.all(urls.map((url) => cache.delete(url)));
}

// `what` is what the pages call these parts.
export async function provide(names, what, signal) {
  const cache = await kept();
  const held = new Set((await cache.keys()).map((each) => each.url));
  const missing = names.filter((name) => !held.has(address(name)));
  const pieces = missing.flatMap(piecesOf);
  const queue = pieces.filter((piece) => !held.has(piece.url));
  const [total, before, come] = [sizeOf(pieces), sizeOf(pieces) - sizeOf(queue), new Map()];
  let [told, fault] = [0];
  function arrived(piece, bytes) {
    const done = [...come.set(piece, bytes).values()].reduce((sum, each) => sum + each, before);
    if (done < total && performance.now() - told < 100) return;
    told = performance.now();
    announce({ what, done, total, words: `${megabytes(done)} of ${megabytes(total)} MB` });
  }
  async function lane() {
    for (let piece; !fault && (piece = queue.shift()); ) {
      await cache.put(piece.url, new Response(await download(piece, signal, arrived.bind(null, piece))));
    }
  }
  const failed = (error) => (fault ??= error);
  await Promise.all(Array.from({ length: LANES }, () => lane().catch(failed)));
  if (!fault) await Promise.all(missing.map((name) => join(cache, name).catch(failed)));
  if (fault) throw fault.name === "QuotaExceededError" ? new Error("The browser's storage is full.") : fault;
}

// Whether this or an earlier version has the whole PDF engine.
export async function hadEngine() {
  return (await (await kept()).keys()).some(({ url }) => /\/parts\/(typst-\w+\/|pdf-\w+\.bin)$/.test(url));
}

// Of all that is kept, only these parts and the addresses in `also` stay.
export async function dropOtherVersions(also) {
  const [cache, wanted] = [await kept(), [...Object.keys(release.parts).map(address), ...also]];
  for (const each of await cache.keys()) if (!wanted.some((url) => each.url.startsWith(url))) await cache.delete(each);
}
