// The service worker, which keeps the site for use offline. Above this the build puts FILES, which
// lists them all, and EDITION, which every page carries too.

const ROOT = registration.scope;
const PATIENCE = 600; // milliseconds to wait for a newer page than the stored one

const store = () => caches.open(`f1tutor ${ROOT}`);
const isPage = (path) => path.endsWith(".html");
// Any other file has its fingerprint in its name.
const keyOf = (path) => new URL(isPage(path) ? `${path}?${EDITION}` : path, ROOT).href;

async function keep(path) {
  const kept = await store();
  if (await kept.match(keyOf(path))) return;
  const response = await fetch(new URL(path, ROOT), { cache: isPage(path) ? "no-cache" : "default" });
  if (!response.ok) throw new Error(`${path} is missing.`);
  if (isPage(path) && !(await response.clone().text()).includes(EDITION)) throw new Error(`${path} is still the old one.`);
  // A copy, as a browser will not open a stored page that the host had redirected.
  await kept.put(keyOf(path), new Response(response.body, { headers: { "Content-Type": response.headers.get("Content-Type") } }));
}

// Python's unpacked programs are filed under its pack, and go when that does.
async function dropOld() {
  const [kept, wanted] = [await store(), new Set(FILES.map(keyOf))];
  for (const { url } of await kept.keys()) {
    if (!wanted.has(url) && !wanted.has(url.split("?started")[0])) await kept.delete(url);
  }
}

// A page comes from the host if that is quick, so that a rebuilt site shows at the next visit.
async function answer(request, path) {
  const stored = await (await store()).match(keyOf(path));
  if (!stored) return fetch(request);
  if (!isPage(path)) return stored;
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" }).catch(() => null);
  const response = await Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  return response?.ok ? response : stored;
}

addEventListener("install", (event) => event.waitUntil(Promise.all(FILES.map(keep)).then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(dropOld().then(() => clients.claim())));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0].slice(ROOT.length).replace(/(^|\/)$/, "$1index.html");
  if (request.url.includes("?started=")) event.respondWith(store().then((kept) => kept.match(request)));
  else if (request.url.startsWith(ROOT) && FILES.includes(path)) event.respondWith(answer(request, path));
});
addEventListener("message", ({ source }) => source.postMessage(EDITION));
