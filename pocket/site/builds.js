// Each build has a cache of its own. It is used only once every file is there and has the right digest.
import { BUILD, ROOT, note, noted } from "./store.js";

// Some hosts do not know these, and a browser runs them under no other type.
const TYPES = { mjs: "text/javascript", wasm: "application/wasm" };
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
  for (const { name, size, sha256 } of files) {
    if (name.startsWith("builds/") && (await cache.match(ROOT + name))) {
      done += size;
      continue;
    }
    const answer = await fetch(ROOT + name, { cache: "reload" });
    const reader = answer.clone().body.getReader();
    for (let part; (part = (await reader.read()).value); ) report((done += part.length) / total);
    const content = await answer.arrayBuffer();
    const digest = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", content))));
    if (digest !== sha256) throw new Error(`${name} did not arrive whole.`);
    const type = TYPES[name.split(".").at(-1)] || answer.headers.get("Content-Type");
    await cache.put(ROOT + name, new Response(content, { headers: { "Content-Type": type } }));
  }
  return build;
}

// Makes this the build that opens from now on.
export const adopt = async (build) => (await caches.open(ROOT)).put(ROOT, await pageOf(build));

// Opens a build just once. It counts as failed until it has started, and only then adopts itself.
export async function tryOut(build) {
  note("failed", build);
  await (await caches.open(ROOT)).put(`${ROOT}trial`, await pageOf(build));
  location.reload();
}

export async function settleIn() {
  await adopt(BUILD);
  if (noted("failed") === BUILD) note("failed", "");
  const wanted = [cacheOf(BUILD), cacheOf(noted("waiting"))];
  for (const name of await caches.keys()) {
    if (name.startsWith(cacheOf("")) && !wanted.includes(name)) await caches.delete(name);
  }
}
