// What the worker answers with no Python: stylesheets, scripts, and the home while Lifepath wakes.
import { once } from "./once.js";
import { filesOf, kept } from "./parts.js";
import release from "./release.js";

const { scope } = registration;
const TYPES = { css: "text/css", js: "text/javascript", json: "application/json", png: "image/png", svg: "image/svg+xml" };
const HTML = { "content-type": "text/html; charset=utf-8" };
const files = once(() => filesOf("pages"));

export const SHELL = `shell-${release.version}/`;
export const LAST_SEEN = `${scope}last-seen`;
export const entrance = () => new Response(release.entrance, { headers: HTML });

// A page is current while this is what it was when the page was drawn.
export const stampOf = (revision) => `${release.version}/${revision}`;

export async function smallFile(path) {
  const bytes = (await files()).get(path);
  return bytes && new Response(bytes, { headers: { "content-type": TYPES[path.split(".").pop()] ?? "text/plain" } });
}

const built = async () => new TextDecoder().decode((await files()).get("index.html"));

// With no `page`, it was the build's that was seen.
export async function rememberHome(page, headers, revision = "") {
  const bare = page ?? (await built()).replace(/<script [^>]*data-held.*?<\/script>/, "");
  const script = `<script src="./${SHELL}meanwhile.js" data-held="seen" data-stamp="${stampOf(revision)}"></script>`;
  const held = new Response(bare.replace("<head>", `<head>${script}`), { headers: { ...headers, ...HTML } });
  held.headers.delete("content-length");
  await (await kept()).put(LAST_SEEN, held);
}

// It may have been drawn by an earlier version, whose scripts are gone.
export async function heldHome() {
  const seen = await (await kept()).match(LAST_SEEN);
  const page = seen ? (await seen.text()).replace(/shell-[0-9a-f]{16}\//g, SHELL) : await built();
  return new Response(page, { headers: seen?.headers ?? HTML });
}
