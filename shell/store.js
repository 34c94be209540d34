// The campaign's SQLite file, kept in IndexedDB. A change is one transaction, so it is stored whole
// or not at all, and writes only the blocks that differ. Every later version must read this layout.
export const FILE = "/tmp/campaign.sqlite";
// Each campaign that a restore replaced is among the facts, whole, under the name of its file.
const REPLACED = "campaign-replaced-";
const BLOCK = 32768;
const NEW = { revision: "", changes: 0, since: 0, backup: 0 }; // changes since the last backup

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// The connection is never kept, so a browser that closes or clears it does no harm.
async function transaction(mode, work) {
  const opening = indexedDB.open(`lifepath ${new URL(registration.scope).pathname}`, 1);
  opening.onupgradeneeded = () => ["blocks", "facts"].map((name) => opening.result.createObjectStore(name));
  const database = await outcome(opening);
  try {
    const tx = database.transaction(["blocks", "facts"], mode, { durability: "strict" });
    return await new Promise((resolve, reject) => {
      const result = work(tx.objectStore("blocks"), tx.objectStore("facts"));
      tx.oncomplete = () => resolve(result);
      tx.onabort = () => reject(tx.error ?? new Error("It was stopped."));
      result.catch((error) => (reject(error), tx.abort()));
    });
  } finally {
    database.close();
  }
}

export const storedRevision = () =>
  transaction("readonly", async (_, facts) => ((await outcome(facts.get("campaign"))) ?? NEW).revision);

function same(one, other) {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

export class Store {
  facts = NEW;
  #bytes = new Uint8Array();
  #lent = [];

  constructor(FS) {
    this.FS = FS;
    this.revert();
  }

  // Whether the stored campaign was not the one in hand.
  async load() {
    const [facts = NEW, blocks] = await transaction("readonly", async (blocks, facts) => {
      const now = await outcome(facts.get("campaign"));
      const stale = (now ?? NEW).revision !== this.facts.revision;
      return [now, stale && (await outcome(blocks.getAll()))];
    });
    if (blocks) {
      this.#bytes = new Uint8Array(blocks.reduce((size, block) => size + block.length, 0));
      blocks.forEach((block, place) => this.#bytes.set(block, place * BLOCK));
      this.revert();
    }
    this.facts = facts;
    return Boolean(blocks);
  }

  // The replaced campaigns are files only while a request needs them, since they may be large.
  async lendReplaced() {
    const range = IDBKeyRange.bound(REPLACED, `${REPLACED}~`);
    const [names, files] = await transaction("readonly", (_, facts) =>
      Promise.all([facts.getAllKeys(range), facts.getAll(range)].map(outcome)),
    );
    names.forEach((name, place) => this.FS.writeFile(`/tmp/${name}`, files[place], { canOwn: true }));
    this.#lent = names;
  }

  #replaced = () => this.FS.readdir("/tmp").filter((name) => name.startsWith(REPLACED));
  #newlyReplaced = () => this.#replaced().filter((name) => !this.#lent.includes(name));

  takeBackReplaced() {
    for (const name of this.#replaced()) this.FS.unlink(`/tmp/${name}`);
    this.#lent = [];
  }

  revert() {
    for (const name of this.#newlyReplaced()) this.FS.unlink(`/tmp/${name}`);
    this.FS.writeFile(FILE, this.#bytes);
    this.#mark();
  }

  // Any write to the file moves its time off zero.
  #mark = () => this.FS.utime(FILE, 0, 0);

  // `copied` says that the user has this very campaign in a file.
  async save(copied) {
    const touched = this.FS.stat(FILE).mtime.getTime() !== 0;
    if (!touched && !copied) return;
    const [bytes, now] = [this.FS.readFile(FILE), Date.now() / 1000];
    const { changes, since, backup } = this.facts;
    const counts = copied ? { ...NEW, backup: now } : { changes: changes + 1, since: since || now, backup };
    const next = { ...counts, revision: crypto.randomUUID() };
    await transaction("readwrite", async (blocks, facts) => {
      for (let at = 0; at < bytes.length; at += BLOCK) {
        const [block, old] = [bytes, this.#bytes].map((each) => each.subarray(at, at + BLOCK));
        if (!same(block, old)) blocks.put(block.slice(), at / BLOCK);
      }
      blocks.delete(IDBKeyRange.lowerBound(Math.ceil(bytes.length / BLOCK)));
      for (const name of this.#newlyReplaced()) facts.add(this.FS.readFile(`/tmp/${name}`), name);
      facts.put(next, "campaign");
    });
    [this.#bytes, this.facts] = [bytes, next];
    this.#mark();
  }
}
