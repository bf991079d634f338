// What has been typed into forms and not yet saved. It stays in this tab, for a day at most.
(() => {
  const PREFIX = "draft ";
  const LIFE = 24 * 3600 * 1000;
  const NEVER_KEPT = ["csrfmiddlewaretoken", "draft"];

  // Storage can be turned off or full. Forms then work as they would without drafts.
  function stored(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null;
    }
  }

  const drafts = {
    read: (name) => stored((storage) => JSON.parse(storage.getItem(PREFIX + name))),
    write: (name, draft) => stored((storage) => storage.setItem(PREFIX + name, JSON.stringify({ ...draft, at: Date.now() }))),
    forget: (name) => stored((storage) => storage.removeItem(PREFIX + name)),

    // Returns every draft, as [name, draft].
    all() {
      const keys = (stored(Object.keys) || []).filter((key) => key.startsWith(PREFIX));
      return keys.map((key) => key.slice(PREFIX.length)).map((name) => [name, drafts.read(name)]);
    },

    // Returns what a form would send, as [name, value].
    valuesOf: (form) => [...new FormData(form)].filter(([name]) => !NEVER_KEPT.includes(name)),

    // Asks the server to draw a form again with these values, and to save nothing.
    redraw(address, values, options) {
      const data = new FormData();
      for (const [name, value] of values) data.append(name, value);
      data.set("preview", "draft");
      return htmx.ajax("post", address, { ...options, values: data }).catch(() => {});
    },

    // Returns the note that says a draft is back, with a button that calls `discard`.
    note(discard) {
      const note = document.getElementById("draft-note").content.firstElementChild.cloneNode(true);
      note.querySelector("button").addEventListener("click", discard);
      return note;
    },
  };
  kneeboard.drafts = drafts;

  for (const [name, draft] of drafts.all()) {
    if (Date.now() - draft.at > LIFE) drafts.forget(name);
  }

  // An answer is drawn from what its request held, so letters typed while it was on its way are put back.
  const typedMeanwhile = new Map();
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (detail.requestConfig.elt.id !== "table") typedMeanwhile.clear();
  });
  document.addEventListener("input", ({ target }) => {
    if (target.matches("input[id]:is([type=text], [type=number], [type=date])")) {
      typedMeanwhile.set(target, target.form?.elements.key?.value);
    }
  });
  document.addEventListener("htmx:afterSettle", () => {
    for (const [old, key] of [...typedMeanwhile].filter(([box]) => !box.isConnected)) {
      typedMeanwhile.delete(old);
      const box = document.getElementById(old.id);
      if (!box || box.value === old.value || box.form?.elements.key?.value !== key) continue;
      box.value = old.value;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
})();
