// The site's large parts: Python, the project, the digits, hypothesis and the editor.
// Each is a gzip file whose name changes with its content, so none is downloaded twice.

export const CORE = ["worker", "wasm", "stdlib", "project"];
export const SINGLE_FILE = document.getElementById("part-worker") !== null;
const HOME = new URL(".", location.href).href;
const OFFLINE = "Connect to the internet, reload this web page, and try again.";

/** @type {Map<string, Promise<Blob>>} */
const fetched = new Map();
const downloads = { done: 0, total: 0, watcher: () => {} };

/** The browser's store of files for use offline. Only https and localhost have one. */
async function cache() {
  return SINGLE_FILE ? undefined : self.caches?.open(HOME).catch(() => undefined);
}

/** @param {string} name */
async function download(name) {
  const { file, size } = PARTS[name];
  const response = await fetch(file);
  if (!response.ok || !response.body) throw new Error(response.statusText);
  const reader = response.body.getReader();
  const pieces = [];
  downloads.total += size;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    downloads.done += piece.value.length;
    downloads.watcher();
  }
  const blob = new Blob(pieces);
  if (blob.size !== size) throw new Error("cut short");
  return blob;
}

/** @param {string} name */
async function packed(name) {
  if (SINGLE_FILE) {
    const base64 = document.getElementById(`part-${name}`)?.textContent;
    return (await fetch(`data:application/gzip;base64,${base64}`)).blob();
  }
  const offline = await cache();
  const kept = await offline?.match(PARTS[name].file);
  if (kept) return kept.blob();
  const blob = await download(name);
  await offline?.put(PARTS[name].file, new Response(blob)).catch(() => {});
  return blob;
}

/**
 * A part's bytes.
 * @param {string} name
 */
export async function part(name) {
  const coming = fetched.get(name) ?? packed(name);
  fetched.set(name, coming);
  const blob = await coming.catch(() => {
    fetched.delete(name);
    downloads.done = downloads.total = 0;
    throw new Error(`A part of this site could not be downloaded. ${OFFLINE}`);
  });
  const unpacked = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/**
 * Have a line of progress passed on whenever more has been downloaded.
 * @param {(line: string) => void} show
 */
export function watchDownloads(show) {
  downloads.watcher = () => {
    const { done, total } = downloads;
    if (done >= total) downloads.done = downloads.total = 0;
    const share = Math.floor((100 * done) / total);
    show(done < total ? `Downloading ${(total / 1e6).toFixed(1)} MB: ${share}%` : "");
  };
}

/** The parts that would have to be downloaded, or undefined if the browser keeps none. */
export async function missing() {
  const offline = await cache();
  if (!offline || !navigator.serviceWorker) return SINGLE_FILE ? [] : undefined;
  const kept = (await offline.keys()).map((request) => request.url);
  return Object.keys(PARTS).filter((name) => !kept.includes(HOME + PARTS[name].file));
}

/** Keep this version of the site for use offline, in place of an older one. */
export async function keepOffline() {
  const offline = await cache();
  if (!offline || !navigator.serviceWorker) return;
  const kept = (await offline.keys()).map((request) => request.url);
  const used = Object.keys(PARTS).filter((name) => kept.some((url) => url.includes(`/${name}-`)));
  await Promise.all([...CORE, ...used].map((name) => fetched.get(name) ?? part(name)));
  const page = location.origin + location.pathname;
  const copy = await fetch(page, { cache: "force-cache" });
  const files = Object.values(PARTS).map(({ file }) => file);
  const text = await copy.clone().text();
  if (!files.every((file) => text.includes(file))) return; // it is a newer one, with other parts
  await offline.put(page, copy);
  const wanted = files.map((file) => HOME + file);
  for (const url of kept) if (url !== page && !wanted.includes(url)) await offline.delete(url);
  await navigator.serviceWorker.register("offline.js");
}
