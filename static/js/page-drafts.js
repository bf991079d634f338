// Keeps a draft of every form that a page posts, until the server says that it was saved.
// A form whose fields depend on its values has `data-redraw`, and its draft is drawn by the server.
(() => {
  const { drafts } = kneeboard;
  const EDITABLE = "input[name]:not([type=hidden]), select[name], textarea[name]";
  const token = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const isSaved = (draft) => !!draft && draft.id === kneeboard.cookie("kneeboard-saved");

  // A file cannot be kept, and a password must not be. The table's dialog has drafts of its own.
  function isKept(form) {
    if (!form?.matches("form[method=post]") || form.closest("dialog")) return false;
    return !!form.querySelector(EDITABLE) && !form.querySelector("[type=password], [type=file]");
  }

  function nameOf(form) {
    const address = form.getAttribute("action") || location.pathname + location.search;
    const first = form.querySelector(EDITABLE);
    return `${address} ${form.dataset.draft || form.getAttribute("id") || first.id || first.name}`;
  }

  // Stores the form as it stands, and returns its draft. `changed` names a field that the user has changed.
  function keep(form, changed) {
    let draft = drafts.read(nameOf(form));
    if (isSaved(draft) && changed) {
      // It was sent into another tab, as by Ctrl-click. What is typed from here on is a new request.
      if (form.elements.key) form.elements.key.value = token();
      draft.id = token();
    }
    draft ||= { id: token(), changed: [] };
    if (changed && !draft.changed.includes(changed)) draft.changed.push(changed);
    drafts.write(nameOf(form), { ...draft, values: drafts.valuesOf(form) });
    // Or the browser's own Back would fill the form in again after it has been saved.
    form.setAttribute("autocomplete", "off");
    return draft;
  }

  // Sets only the named fields, so that the others show what the server holds today. Returns whether any differed.
  function fill(form, values, names) {
    const before = JSON.stringify(drafts.valuesOf(form));
    for (const control of form.querySelectorAll(EDITABLE)) {
      if (!names.includes(control.name)) continue;
      const wanted = values.filter(([name]) => name === control.name).map(([, value]) => value);
      if (control.matches("[type=radio], [type=checkbox]")) control.checked = wanted.includes(control.value);
      else if (wanted.length) control.value = wanted[0];
    }
    return JSON.stringify(drafts.valuesOf(form)) !== before;
  }

  function sayItIsBack(form) {
    const name = nameOf(form);
    const note = drafts.note(() => {
      drafts.forget(name);
      location.reload();
    });
    form.before(note);
  }

  async function bringBack(form, draft) {
    if ("redraw" in form.dataset) {
      const id = `#${form.getAttribute("id")}`;
      sayItIsBack(form);
      form.inert = true;
      await drafts.redraw(location.href, draft.values, { target: id, select: id, swap: "outerHTML" });
      form.inert = false;
    } else if (fill(form, draft.values, draft.changed)) {
      // With its own key, a form whose answer was lost cannot be saved twice.
      if (form.elements.key) form.elements.key.value = new Map(draft.values).get("key");
      sayItIsBack(form);
    } else {
      drafts.forget(nameOf(form));
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (isKept(target.form)) keep(target.form, target.name);
  });
  // A button such as "Add an aircraft" changes a form too.
  document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
    const form = target.closest("form[data-redraw]");
    if (form && detail.requestConfig?.formData.has("do")) keep(form, "do");
  });
  document.addEventListener("submit", ({ target: form }) => {
    if (!isKept(form)) return;
    if (!form.elements.draft) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "draft" }));
    form.elements.draft.value = keep(form).id;
  });

  // Other scripts' listeners, and htmx, must be ready first.
  document.addEventListener("DOMContentLoaded", () => {
    for (const [name, draft] of drafts.all()) {
      if (isSaved(draft)) drafts.forget(name);
    }
    const sentBack = "sentBack" in document.documentElement.dataset;
    for (const form of [...document.forms].filter(isKept)) {
      const draft = drafts.read(nameOf(form));
      if (sentBack && !form.hasAttribute("action")) {
        // Makes a reload or Back ask for the page, and not offer to post it again.
        history.replaceState(null, "", location.href);
      }
      if (draft && sentBack) {
        fill(form, draft.values, draft.changed);
        keep(form);
      } else if (draft?.changed.length) {
        bringBack(form, draft);
      }
    }
  });
})();
