// Python's memory, with Lifepath loaded and warm. It only saves time, so nothing here may fail.
import { kept } from "./parts.js";
import release from "./release.js";

export const SNAPSHOT = `${registration.scope}snapshot-${release.version}`;
const ignore = () => {};

// Damaged memory might run, and give wrong answers. A cryptographic hash would cost a tenth of a start.
function checksum(bytes) {
  const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
  let sum = bytes.length;
  for (let at = 0; at < words.length; at++) sum = (Math.imul(sum, 31) + words[at]) | 0;
  return `${sum}`;
}

async function read() {
  const response = await (await kept()).match(SNAPSHOT);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (checksum(bytes) === response.headers.get("checksum")) return bytes;
}

async function write(take) {
  const bytes = take();
  await (await kept()).put(SNAPSHOT, new Response(bytes, { headers: { checksum: checksum(bytes) } }));
}

export const keptSnapshot = () => read().catch(ignore);
export const keepSnapshot = (take) => write(take).catch(ignore);
export const dropSnapshot = () => kept().then((cache) => cache.delete(SNAPSHOT)).catch(ignore);
