// The pupil's work, kept in IndexedDB. This is a stored format: docs/site.md describes it.
import { byId, notify } from "./dom.js";

const VERSION = 1;
let everOpened = false;

/**
 * What the browser would not keep. It lasts until the tab is closed.
 * @type {Map<string, {stamp: string, bytes: Bytes} | undefined>}
 */
const unkept = new Map();

/** @type {Promise<boolean> | undefined} the browser is asked once not to delete the work */
let asked;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Do some work in one transaction, which is stored whole or not at all. Each has a connection
 * of its own, so that no idle tab holds up a newer version of the site.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore, stamps: IDBObjectStore) => Promise<T>} work
 */
async function transaction(mode, work) {
  const request = indexedDB.open("neurons-by-hand", VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("files");
    request.result.createObjectStore("stamps");
  };
  const database = await result(request);
  everOpened = true;
  const open = database.transaction(["files", "stamps"], mode);
  database.close(); // once the transaction has ended
  const ended = new Promise((resolve, reject) => {
    open.oncomplete = resolve;
    open.onabort = () => reject(open.error);
  });
  const working = work(open.objectStore("files"), open.objectStore("stamps"));
  working.catch(() => open.error || open.abort());
  return (await Promise.all([working, ended]))[0];
}

/**
 * What has changed since a reader last looked. `known` has the stamp of each file that the
 * reader holds, and is brought up to date.
 * @param {Map<string, string>} known
 */
export async function changesSince(known) {
  /** @type {Map<string, {stamp: string, bytes?: Bytes} | undefined>} */
  const now = await transaction("readonly", async (files, stamps) => {
    const [names, all] = await Promise.all([result(stamps.getAllKeys()), result(stamps.getAll())]);
    const entries = names.map(String).map(async (name, at) => {
      const bytes = known.get(name) === all[at] ? undefined : await result(files.get(name));
      return /** @type {const} */ ([name, { stamp: all[at], bytes }]);
    });
    return new Map(await Promise.all(entries));
  }).catch(() => {
    byId("not-kept").hidden = false;
    return new Map([...known].map(([name, stamp]) => [name, { stamp }]));
  });
  for (const [name, entry] of unkept) now.set(name, entry);

  /** @type {Changes} */
  const changes = new Map();
  for (const name of new Set([...known.keys(), ...now.keys()])) {
    const entry = now.get(name);
    if (entry?.stamp !== known.get(name)) changes.set(name, entry?.bytes);
    if (entry) known.set(name, entry.stamp);
    else known.delete(name);
  }
  return changes;
}

/**
 * Store one file, or delete it. If it was changed elsewhere meanwhile, that version is not lost.
 * @param {IDBObjectStore} files
 * @param {IDBObjectStore} stamps
 * @param {{name: string, bytes?: Bytes, stamp: string, was?: string}} change
 */
async function put(files, stamps, { name, bytes, stamp, was }) {
  const stored = await result(stamps.get(name));
  if (stored !== undefined && stored !== was) {
    if (!bytes) return;
    /** @type {Bytes} */
    const other = await result(files.get(name));
    if (other.length !== bytes.length || other.some((byte, at) => byte !== bytes[at])) {
      const copy = name.replace(/(\.[^./]*)?$/, `-${stored.slice(0, 6)}$1`);
      files.put(other, copy);
      stamps.put(stored, copy);
      notify(`${name} was also changed in another tab. That version is kept as ${copy}.`);
    }
  }
  if (bytes) {
    files.put(bytes, name);
    stamps.put(stamp, name);
  } else {
    files.delete(name);
    stamps.delete(name);
  }
}

/**
 * Store what a writer has changed, and bring its `known` stamps up to date.
 * @param {Changes} changes
 * @param {Map<string, string>} known
 */
export async function keep(changes, known) {
  if (!changes.size) return;
  const stamp = crypto.getRandomValues(new Uint32Array(2)).join("");
  const all = [...changes].map(([name, bytes]) => ({ name, bytes, stamp, was: known.get(name) }));
  try {
    await transaction("readwrite", (files, stamps) =>
      Promise.all(all.map((change) => put(files, stamps, change))),
    );
    for (const { name } of all) unkept.delete(name);
    asked ??= navigator.storage?.persist?.().catch(() => false);
  } catch {
    for (const { name, bytes } of all) unkept.set(name, bytes && { stamp, bytes });
    byId("not-kept").hidden = false;
  }
  for (const { name, bytes } of all) {
    if (bytes) known.set(name, stamp);
    else known.delete(name);
  }
}

/** Would closing this tab lose some work? */
export function atRisk() {
  return unkept.size > 0;
}

/** Delete all the work. */
export async function clear() {
  await transaction("readwrite", async (...stores) => stores.map((one) => one.clear())).catch(
    (error) => {
      if (everOpened) throw error; // or else there is nothing to delete
    },
  );
  unkept.clear();
}
