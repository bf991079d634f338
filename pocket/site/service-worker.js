// It keeps nothing in memory, so the browser may stop it at any time. It serves the shell from the cache, and passes each
// request for the app to the tab whose worker has the database.
const ROOT = self.registration.scope;
const BUILD_FILE = /^(builds\/|(build|icon|index|manifest)\.\w+$)/;

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(ROOT)) return;
  if (request.destination === "document") event.respondWith(shell());
  else if (!BUILD_FILE.test(request.url.slice(ROOT.length))) event.respondWith(relay(request));
  else if (request.cache !== "reload") event.respondWith(caches.match(request).then((kept) => kept || fetch(request)));
});

// The same page answers at every address, so it must be told where its own files are.
async function shell() {
  const pages = await caches.open(ROOT);
  const kept = await ((await pages.match(`${ROOT}trial`)) || (await pages.match(ROOT)))?.text();
  await pages.delete(`${ROOT}trial`);
  const canRun = kept && (await caches.match(ROOT + /builds\/\w+\/shell\.js/.exec(kept)));
  const page = canRun ? kept : await (await fetch(ROOT, { cache: "reload" })).text();
  const html = page.replace('<base href="./">', () => `<base href="${ROOT}">`);
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function relay(request) {
  const { method, url } = request;
  const asked = { method, url, headers: Object.fromEntries(request.headers), body: await request.arrayBuffer() };
  const windows = await clients.matchAll({ includeUncontrolled: true });
  const tabs = windows.filter((client) => client.frameType !== "nested" && client.url.startsWith(ROOT));
  const { status, headers, body } = await Promise.any(tabs.map((tab) => ask(tab, asked)));
  if (headers.Location) return Response.redirect(new URL(headers.Location, url), status);
  return new Response(body.length ? body : null, { status, headers });
}

function ask(tab, request) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data ? resolve(data) : reject());
    tab.postMessage(request, [port2]);
  });
}
