// Starts the pocket edition, carries requests from the service worker to Python, and brings in new builds.
import * as builds from "./builds.js";
import * as frame from "./frame.js";
import { BUILD, ROOT, TAKEN, note, noted, record } from "./store.js";

const [cover, notice] = [document.getElementById("cover"), document.getElementById("notice")];
let worker, started, persistent, isHome, looking;

function say(panel, words, label, onclick) {
  panel.hidden = false;
  panel.querySelector("p").textContent = words;
  Object.assign(panel.querySelector("button"), { hidden: !label, textContent: label, onclick });
}

function stop(words, label, first = async () => {}) {
  worker?.terminate();
  worker = null;
  frame.close();
  notice.hidden = cover.querySelector("progress").hidden = true;
  say(cover, words, label, () => first().catch(console.warn).then(() => location.reload()));
}

async function relay({ data: request, ports: [port] }) {
  // Until it has started, the request can only be an earlier tab's.
  if (!worker || !started) return port.postMessage(null);
  Object.assign(request.headers, { cookie: document.cookie, "kneeboard-persistent": String(persistent) });
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  const { response, failure } = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  if (failure) stop(`Kneeboard has stopped. All that it had answered is stored. ${failure}`, "Start it again");
  else if (!response) stop(TAKEN, "Use it here");
  for (const cookie of response?.cookies || []) document.cookie = `${cookie}; Path=${new URL(ROOT).pathname}`;
  if (!response?.headers["Content-Disposition"]?.startsWith("attachment")) return port.postMessage(response);
  frame.download(response);
  // A tab that was opened at a file's address has no page yet.
  if (!cover.hidden) frames[0].location.replace(ROOT);
  port.postMessage({ status: 204, headers: {}, body: [] });
}

// Notices show only on the home page, so never during a game.
function showNotice() {
  const waiting = noted("waiting");
  notice.hidden = true;
  if (!isHome || !worker) return;
  if (waiting && waiting !== BUILD) {
    const failed = waiting === noted("failed");
    const words = failed ? "A new version could not start, so this one stays." : "A new version is ready.";
    say(notice, words, failed ? "Try again" : "Update", () => builds.tryOut(waiting));
  } else if (persistent === false && !noted("warned")) {
    say(notice, "This browser may clear your games. You can save them under This phone.", "OK", () => {
      note("warned", "yes");
      showNotice();
    });
  }
}

// With no network, or no room for it, there is simply no new build yet.
async function lookForNewBuild() {
  looking ||= builds.fetchLatest().catch(() => null);
  const latest = await looking;
  looking = null;
  if (latest) note("waiting", latest);
  showNotice();
}

async function takeLatest(report) {
  await builds.adopt(note("waiting", await builds.fetchLatest(report)));
}

async function install() {
  const bar = cover.querySelector("progress");
  say(cover, "Fetching Kneeboard. After this it needs no network.");
  try {
    await takeLatest((share) => (bar.value = share));
  } catch (error) {
    const isFull = error.name === "QuotaExceededError";
    throw new Error(isFull ? "This phone is full: free some space." : "It did not all arrive. Check the network.");
  }
  say(cover, "Starting…");
  bar.removeAttribute("value");
}

async function start() {
  if (!navigator.serviceWorker) throw new Error("It needs an https:// address, in a window that is not private.");
  navigator.serviceWorker.onmessage = relay;
  if (!navigator.serviceWorker.controller) await navigator.serviceWorker.register(`${ROOT}service-worker.js`);
  await navigator.serviceWorker.ready;
  if (!(await builds.isWhole(BUILD))) await install();
  if (!(await builds.isWhole(BUILD))) return location.reload();
  const [before, waiting] = [await record(), noted("waiting")];
  const isDue = before.build === waiting || (!before.playing && waiting !== noted("failed"));
  if (waiting !== BUILD && isDue && (await builds.isWhole(waiting))) {
    if (await builds.tryOut(waiting).then(() => true, () => false)) return;
  }

  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const { failure } = await new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve({ failure: message || "This browser cannot run it." });
  });
  if (failure === TAKEN) return stop(TAKEN, "Use it here");
  if (failure && before.build !== BUILD && (await builds.isWhole(before.build))) {
    note("failed", BUILD);
    return builds.adopt(before.build).then(() => location.reload());
  }
  if (failure) throw new Error(failure.trim().split("\n").at(-1));
  // A full phone cannot, and must still start.
  await builds.settleIn().catch(() => {});
  started = true;
  frame.show((address) => {
    cover.hidden = true;
    isHome = address === ROOT;
    showNotice();
    if (isHome) lookForNewBuild();
  });
  persistent = Boolean(await navigator.storage?.persist?.());
  showNotice();
}

// The host may by now have a build that does start.
start().catch((error) => stop(`Kneeboard could not start. ${error.message}`, "Try again", () => takeLatest()));
