// Starts the pocket edition, carries requests from the service worker to Python, and brings in new builds.
import * as builds from "./builds.js";
import * as frame from "./frame.js";
import { BUILD, ROOT, record } from "./store.js";

const [cover, notice] = [document.getElementById("cover"), document.getElementById("notice")];
const noted = (name) => localStorage.getItem(`${ROOT} ${name}`);
const note = (name, value) => localStorage.setItem(`${ROOT} ${name}`, value);
let worker, persistent, isHome;

function say(panel, words, label, onclick) {
  panel.hidden = false;
  panel.querySelector("p").textContent = words;
  Object.assign(panel.querySelector("button"), { hidden: !label, textContent: label, onclick });
}

function stop(words, label) {
  worker?.terminate();
  worker = null;
  frame.close();
  notice.hidden = cover.querySelector("progress").hidden = true;
  say(cover, words, label, () => location.reload());
}

async function switchTo(build) {
  await builds.adopt(build);
  location.reload();
}

async function relay({ data: request, ports: [port] }) {
  if (!worker) return port.postMessage(null);
  Object.assign(request.headers, { cookie: document.cookie, "kneeboard-persistent": String(persistent) });
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  const { response, failure } = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  if (failure) stop(`Kneeboard has stopped. All that it had answered is stored. ${failure}`, "Start it again");
  else if (!response) stop("Kneeboard is now open in another tab.", "Use it here");
  for (const cookie of response?.cookies || []) document.cookie = `${cookie}; Path=${new URL(ROOT).pathname}`;
  if (!response?.headers["Content-Disposition"]?.startsWith("attachment")) return port.postMessage(response);
  frame.download(response);
  port.postMessage({ status: 204, headers: {}, body: [] });
}

// Notices show only on the home page, so never during a game.
function showNotice() {
  const waiting = noted("waiting");
  notice.hidden = true;
  if (!isHome || !worker) return;
  if (waiting && waiting !== BUILD) {
    const failed = waiting === noted("failed");
    const words = failed ? "A new version could not start, so this one stays." : "A new version is ready. Your games stay.";
    say(notice, words, failed ? "Try again" : "Update", () => switchTo(waiting));
  } else if (persistent === false && !noted("warned")) {
    say(notice, "This browser may clear your games. You can save them under This phone.", "OK", () => {
      note("warned", "yes");
      showNotice();
    });
  }
}

// With no network, or no room for it, there is simply no new build yet.
const lookForNewBuild = () => builds.fetchLatest().then((build) => note("waiting", build)).then(showNotice, () => {});

async function start() {
  if (!navigator.serviceWorker) throw new Error("It needs an https:// address, in a window that is not private.");
  navigator.serviceWorker.onmessage = relay;
  if (!navigator.serviceWorker.controller) await navigator.serviceWorker.register(`${ROOT}service-worker.js`);
  await navigator.serviceWorker.ready;
  if (!(await builds.isWhole(BUILD))) {
    say(cover, "Fetching Kneeboard. After this it needs no network.");
    const fetched = await builds.fetchLatest((share) => (cover.querySelector("progress").value = share));
    if (fetched !== BUILD) return switchTo(fetched);
    note("waiting", BUILD);
    say(cover, "Starting…");
    cover.querySelector("progress").removeAttribute("value");
  }
  const [before, waiting] = [await record(), noted("waiting")];
  const isDue = waiting && waiting !== BUILD && waiting !== noted("failed") && !before.playing;
  if (isDue && (await builds.isWhole(waiting))) return switchTo(waiting);
  await builds.adopt(BUILD);

  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const { failure } = await new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve({ failure: message || "This browser cannot run it." });
  });
  if (failure && before.build !== BUILD && (await builds.isWhole(before.build))) {
    note("failed", BUILD);
    return switchTo(before.build);
  }
  if (failure) throw new Error(failure.trim().split("\n").at(-1));
  frame.show((address) => {
    cover.hidden = true;
    isHome = address === ROOT;
    showNotice();
    if (isHome) lookForNewBuild();
  });
  await builds.forgetAllBut(noted("waiting"));
  persistent = Boolean(await navigator.storage?.persist?.());
  showNotice();
}

start().catch((error) => stop(`Kneeboard could not start. ${error.message}`, "Try again"));
