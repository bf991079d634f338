// Each build has a cache of its own. It is used only once every file is there and has the right digest.
import { BUILD, ROOT } from "./store.js";

const cacheOf = (build) => `${ROOT} ${build}`;
const pageOf = (build) => caches.match(`${ROOT}index.html`, { cacheName: cacheOf(build) });
export const isWhole = async (build) => Boolean(await pageOf(build));

// Fetches whichever build the host has now, and returns its name.
export async function fetchLatest(report = () => {}) {
  const { build, files } = await (await fetch(`${ROOT}build.json`, { cache: "reload" })).json();
  if (await isWhole(build)) return build;
  const cache = await caches.open(cacheOf(build));
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  // The page comes last, and so marks the build as whole.
  for (const { name, sha256 } of files) {
    const answer = await fetch(ROOT + name, { cache: "reload" });
    const reader = answer.clone().body.getReader();
    for (let part; (part = (await reader.read()).value); ) report((done += part.length) / total);
    const content = await answer.arrayBuffer();
    const digest = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", content))));
    if (digest !== sha256) throw new Error(`${name} did not arrive whole.`);
    await cache.put(ROOT + name, new Response(content, { headers: { "Content-Type": answer.headers.get("Content-Type") } }));
  }
  return build;
}

// Makes this the build that opens from now on.
export async function adopt(build) {
  await (await caches.open(ROOT)).put(ROOT, await pageOf(build));
}

export async function forgetAllBut(waiting) {
  for (const name of await caches.keys()) {
    if (name.startsWith(cacheOf("")) && name !== cacheOf(BUILD) && name !== cacheOf(waiting)) await caches.delete(name);
  }
}
