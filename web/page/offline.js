// The service worker. With no network, it gives the copy of the web page that parts.js kept.

const worker = /** @type {any} */ (self);
const HOME = worker.registration.scope;
const PATIENCE = 4000; // milliseconds to wait for a weak connection

/** @param {Request} request */
async function page(request) {
  const cache = await caches.open(HOME);
  const kept = (await cache.match(HOME)) ?? (await cache.match(`${HOME}index.html`));
  if (!kept) return fetch(request);
  const fresh = fetch(request).then(
    (response) => (response.ok ? response : kept),
    () => kept,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const address = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (event.request.mode === "navigate" && address === HOME) event.respondWith(page(event.request));
});
