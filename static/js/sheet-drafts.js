// A form in the sheet comes back as it was left: at once after a reload, and otherwise when it is next opened.
// Its `data-draft` names the seat, the action, the plane and the moment, so no other form is given its draft.
(() => {
  const { drafts } = kneeboard;
  const sheet = document.getElementById("sheet");
  const body = document.getElementById("sheet-body");
  const game = document.body.dataset.game;
  if (!game) return;
  const seat = () => document.getElementById("board").dataset.seat;
  const ours = () => drafts.all().filter(([, draft]) => draft.game === game);
  const without = (values, ...names) => values.filter(([name]) => !names.includes(name));
  const choicesIn = (values) => JSON.stringify(without(values, "key", "moment"));
  // The form in the sheet. `fresh` holds the values that it opened with.
  let current = null;

  function keep() {
    const form = body.querySelector("#action");
    if (!form || !current) return;
    const values = drafts.valuesOf(form);
    if (choicesIn(values) === choicesIn(current.fresh)) drafts.forget(current.name);
    else drafts.write(current.name, { ...current, game, values, open: true });
  }

  function markClosed() {
    for (const [name, draft] of ours()) {
      if (draft.open) drafts.write(name, { ...draft, open: false });
    }
  }

  function draw(form, values) {
    current = form;
    drafts.redraw(form.address, values, { source: body, target: body });
  }

  function discard() {
    drafts.forget(current.name);
    draw({ ...current, resumed: false }, without(current.fresh, "key", "moment"));
  }

  function opened(form) {
    const [address, fresh] = [form.getAttribute("action"), drafts.valuesOf(form)];
    const name = `${address} ${form.dataset.draft}`;
    const draft = drafts.read(name);
    current = { name, address, fresh, seat: form.dataset.draft.split(" ")[0], resumed: false };
    // What the game has since filled in differently outranks a draft.
    if (draft && choicesIn(draft.fresh) === choicesIn(fresh)) {
      draw({ ...current, resumed: true }, [...without(draft.values, "moment"), ["moment", form.elements.moment.value]]);
    }
  }

  // The server has no form for a draft that was saved after all.
  body.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.xhr?.status !== 204) return;
    detail.shouldSwap = false;
    if (!current) return;
    drafts.forget(current.name);
    current.resumed = false;
  });

  body.addEventListener("htmx:afterSettle", ({ target, detail: { requestConfig, xhr } }) => {
    if (target !== body) return;
    const form = body.querySelector("#action");
    const saved = xhr.getResponseHeader("Kneeboard-Saved");
    for (const [name, draft] of ours()) {
      if (saved && new Map(draft.values).get("key") === saved) drafts.forget(name);
    }
    if (!form || saved || requestConfig.verb === "get" || !current) {
      markClosed();
      current = null;
      if (form) opened(form);
      return;
    }
    keep();
    if (current.resumed) form.querySelector("#sheet-title").after(drafts.note(discard));
  });
  body.addEventListener("input", keep);
  sheet.addEventListener("close", () => {
    if (sheet.open) return;
    markClosed();
    current = null;
  });

  // A phone that changes seats keeps nothing of the old one's.
  function forgetOtherSeats() {
    for (const [name, draft] of ours()) {
      if (draft.seat !== seat()) drafts.forget(name);
    }
    if (current && current.seat !== seat()) sheet.close();
  }
  document.addEventListener("htmx:afterSettle", forgetOtherSeats);

  document.addEventListener("DOMContentLoaded", () => {
    forgetOtherSeats();
    const [, draft] = ours().find(([, each]) => each.open) || [];
    if (draft) draw({ ...draft, resumed: true }, draft.values);
  });
})();
