// Runs Kneeboard's Python, one request at a time. An answer leaves only once its changes are stored.
import { loadPyodide } from "./pyodide.mjs";
import * as store from "./store.js";

let tab, python, bridge, disk;

function call(method, ...values) {
  const given = values.map((value) => python.toPy(value));
  const returned = method(...given);
  const plain = returned?.toJs({ dict_converter: Object.fromEntries });
  for (const proxy of [...given, returned]) proxy?.destroy();
  return plain;
}

// Returns whether there were any.
async function keepChanges() {
  const changes = call(() => disk.changes());
  if (!changes) return false;
  tab = await store.save(tab, changes);
  disk.commit();
  return true;
}

const unpacked = async (name) => new Response((await fetch(name)).body.pipeThrough(new DecompressionStream("gzip"))).blob();

async function start() {
  const env = {
    DJANGO_SETTINGS_MODULE: "pocket.app.settings",
    // Django takes the browser's event loop for one that it might block.
    DJANGO_ALLOW_ASYNC_UNSAFE: "1",
    KNEEBOARD_DATA: "/kneeboard/data",
    KNEEBOARD_FOLDER: decodeURIComponent(new URL(store.ROOT).pathname.slice(0, -1)),
    PYTHONPATH: "/kneeboard",
    TZ: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
  const [library, app] = [unpacked("python_stdlib.pack"), unpacked("kneeboard.pack")];
  const stored = await store.take();
  tab = stored.tab;
  python = await loadPyodide({ env, stdLibURL: URL.createObjectURL(await library) });
  python.unpackArchive(await (await app).arrayBuffer(), "zip", { extractDir: "/kneeboard" });
  python.runPython("import importlib; importlib.invalidate_caches(); import django; django.setup()");
  bridge = python.pyimport("pocket.app.bridge");
  const pieces = python.toPy(stored.pieces);
  disk = bridge.Disk(pieces);
  pieces.destroy();
  if (stored.build && stored.build !== store.BUILD) python.pyimport("pocket.app.club").upgrade();
  await keepChanges();
  // As on the laptop, so that the garbage collector need not walk the rules again and again.
  python.runPython("import gc, pocket.app.urls; gc.freeze()");
}

// Returns nothing if another tab has taken the database.
async function answer(request) {
  let response = call(bridge.answer, request);
  try {
    if (await keepChanges()) return response;
  } catch {
    disk.roll_back();
    response = call(bridge.refuse, request);
  }
  return (await store.record()).tab === tab ? response : null;
}

const failed = (error) => ({ failure: error.message || error.name });
let queue = start();
queue.then(() => postMessage({}), (error) => postMessage(failed(error)));
onmessage = ({ data, ports: [port] }) => {
  queue = queue
    .then(() => answer({ ...data, body: new Uint8Array(data.body) }))
    .then((response) => port.postMessage({ response }), (error) => port.postMessage(failed(error)));
};
