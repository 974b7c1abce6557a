// The service worker. `service-worker.js` sets SITE_FILES, each file's checksum, and imports this.
// Files are stored under their checksum, so a new build fetches only what changed, and the old
// edition stays whole until the new one is.
(() => {
  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
  const { scope } = worker.registration;
  const AT_ONCE = 8;
  const open = () => caches.open(`rulebinder ${scope}`);

  /** @param {string} path */
  const keyOf = (path) =>
    `${scope}${path.split("/").map(encodeURIComponent).join("/")}?${SITE_FILES[path]}`;

  async function store() {
    const cache = await open();
    const waiting = Object.keys(SITE_FILES).map(keyOf);
    const storeEach = async () => {
      for (let key; (key = waiting.pop());) {
        if (await cache.match(key)) continue;
        const response = await fetch(key, { cache: "no-store" });
        if (!response.ok) throw new Error(`${response.status} for ${key}`);
        // A navigation refuses a response that was redirected, as some hosts do from `.html`.
        await cache.put(
          key,
          new Response(await response.blob(), {
            headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
          }),
        );
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, storeEach));
    await worker.skipWaiting();
  }

  async function prune() {
    const [cache, current] = [await open(), new Set(Object.keys(SITE_FILES).map(keyOf))];
    const stale = (await cache.keys()).filter((request) => !current.has(request.url));
    await Promise.all(stale.map((request) => cache.delete(request)));
    await worker.clients.claim();
  }

  /** @param {Request} request */
  async function answer(request) {
    const asked = decodeURIComponent(request.url.slice(scope.length).replace(/[?#].*/, ""));
    const path = [asked, `${asked}index.html`, `${asked}.html`].find((each) =>
      Object.hasOwn(SITE_FILES, each),
    );
    return (path && (await (await open()).match(keyOf(path)))) || fetch(request);
  }

  worker.addEventListener("install", (event) => event.waitUntil(store()));
  worker.addEventListener("activate", (event) => event.waitUntil(prune()));
  worker.addEventListener("fetch", (event) => {
    const { request } = event;
    if (request.method === "GET" && request.url.startsWith(scope))
      event.respondWith(answer(request));
  });
})();
