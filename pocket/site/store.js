// The browser's storage: the pieces of the data folder, and a record of which tab and which build have them.
export const ROOT = new URL("../../", import.meta.url).href;
export const BUILD = new URL(import.meta.url).pathname.split("/").at(-2);
export const TAKEN = "Kneeboard is now open in another tab.";

// Small facts that can be done without, as they must be where the browser forbids localStorage.
let notes = {};
try {
  notes = localStorage;
} catch {}
export const noted = (name) => notes[`${ROOT} ${name}`];
export const note = (name, value) => (notes[`${ROOT} ${name}`] = value);

const answered = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

let database;
function open() {
  const request = indexedDB.open(ROOT);
  request.onupgradeneeded = () => ["pieces", "record"].forEach((name) => request.result.createObjectStore(name));
  return answered(request);
}

// Returns what `work` does, once all that it wrote is on the disk. If it throws, none of that is.
async function transaction(mode, work) {
  const begin = () => database.transaction(["pieces", "record"], mode, { durability: "strict" });
  let begun;
  try {
    begun = begin();
  } catch {
    // There is no connection yet, or the browser has closed it while the page slept.
    database = await open();
    begun = begin();
  }
  const ended = new Promise((resolve, reject) => {
    begun.oncomplete = resolve;
    begun.onabort = () => reject(begun.error);
  });
  const [pieces, record] = [begun.objectStore("pieces"), begun.objectStore("record")];
  const working = answered(record.get(1)).then((found) => work(found || {}, (next) => record.put(next, 1), pieces));
  working.catch(() => begun.abort()).catch(() => {});
  return (await Promise.all([working, ended]))[0];
}

export const record = () => transaction("readonly", (found) => found);

const read = (mode, tab) => transaction(mode, async (found, keep, pieces) => {
  if (tab) keep({ ...found, tab });
  const [keys, values] = await Promise.all([answered(pieces.getAllKeys()), answered(pieces.getAll())]);
  const byKey = Object.fromEntries(keys.map((key, place) => [key, values[place]]));
  return { tab: tab || found.tab, build: found.build, pieces: byKey };
});

// The newest tab takes the database, and no earlier one can write. On a full phone it does so with its first write.
export const take = () => read("readwrite", crypto.randomUUID()).catch(() => read("readonly"));

// Returns the token that the next write must show.
export const save = (tab, { put, gone, playing }) => transaction("readwrite", (found, keep, pieces) => {
  if (found.tab !== tab) throw new Error(TAKEN);
  for (const key of gone) pieces.delete(key);
  for (const [key, piece] of Object.entries(put)) pieces.put(piece, key);
  const next = crypto.randomUUID();
  keep({ tab: next, build: BUILD, playing });
  return next;
});
