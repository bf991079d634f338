// The sheet: the dialog in which the table's forms open.
(() => {
  const byId = (id) => document.getElementById(id);
  const sheet = byId("sheet");
  const body = byId("sheet-body");
  let opener = [];
  let shownForm = "";
  let shownPad = "";
  let saving = false;

  function showSheet() {
    if (!body.firstElementChild) return sheet.close();
    if (!sheet.open) {
      opener = [document.activeElement.id, document.activeElement.closest(".card")?.id];
      sheet.showModal();
      addStepBack();
    }
    const form = byId("action")?.dataset.form || "";
    if (!form || form !== shownForm) {
      body.focus();
      sheet.scrollTop = 0;
      shownPad = "";
    }
    shownForm = form;
    if (!body.contains(document.activeElement)) (body.querySelector(".outcome button") || body).focus();
    // Bring the dice pad into view when it appears or is pushed down, but not once the player has scrolled away.
    const odds = body.querySelector(".pad, .outcome .quote");
    const pad = odds ? body.querySelector(".outcome button")?.name || "odds" : "";
    const peeping = odds && odds.getBoundingClientRect().top < innerHeight;
    if (pad && (pad !== shownPad || peeping)) byId("outcome").scrollIntoView({ block: "nearest" });
    shownPad = pad;
  }

  document.addEventListener("htmx:afterSettle", (event) => {
    if (event.target === body) showSheet();
  });
  body.addEventListener("htmx:beforeSend", ({ detail }) => (saving = kneeboard.saves(detail.requestConfig)));
  // Typed text must not redraw the form: the redraw would swallow the tap that follows it.
  body.addEventListener("change", (event) => {
    if (event.target.matches("[type=radio], [type=checkbox]")) htmx.trigger(event.target, "chosen");
  });
  sheet.addEventListener("click", (event) => {
    const outside = event.target === sheet && event.clientY < sheet.getBoundingClientRect().top;
    if (outside || event.target.closest("[data-close]")) sheet.close();
  });
  sheet.addEventListener("close", () => {
    if (sheet.open) return;
    // A save is left to finish, or nobody would learn whether it arrived.
    if (byId("action") && !saving) htmx.trigger(body, "htmx:abort");
    body.replaceChildren();
    // The button that opened the sheet may be gone, as Fire is once the plane has fired.
    (byId(opener[0]) || byId(opener[1])?.querySelector("button"))?.focus({ preventScroll: true });
  });

  // Back closes the sheet, through one extra step in the history. The step stays when the sheet closes in another
  // way, since taking it out would race with the player's next tap. Back then passes over it.
  let step = history.state;
  function addStepBack() {
    if (history.state === "sheet") return;
    history.replaceState("table", "");
    history.scrollRestoration = "manual";
    history.pushState("sheet", "");
    history.scrollRestoration = "auto";
    step = "sheet";
  }
  addEventListener("popstate", ({ state }) => {
    if (sheet.open) sheet.close();
    else if (step === "sheet" && state === "table") history.back();
    step = state;
  });
})();
