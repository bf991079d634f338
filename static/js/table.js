// The table page: the sheet that forms open in, and the poll that keeps the board live.
(() => {
  const POLL_EVERY = 900;
  const POLL_PATIENCE = 4000;
  const DOUBLE_TAP = 350;
  const LONGEST_PRESS = 2000;
  const byId = (id) => document.getElementById(id);
  const sheet = byId("sheet");
  const body = byId("sheet-body");
  let away = [];
  let opener = [];
  let shownForm = "";
  let shownPad = "";
  let announced = describe();
  let moment = byId("board").dataset.moment;

  function describe() {
    const parts = document.querySelectorAll(".turn, #latest, .prompts li > :first-child");
    return [...parts].map((part) => part.textContent.replace(/\s+/g, " ").trim());
  }

  // The server answers faster than a thumb bounces, so the second half of a double tap would land on a new button.
  let cooling = 0;
  function cool() {
    document.body.classList.add("cooling");
    clearTimeout(cooling);
    cooling = setTimeout(() => document.body.classList.remove("cooling"), DOUBLE_TAP);
  }
  document.addEventListener("htmx:beforeSend", (event) => {
    const { verb, formData } = event.detail.requestConfig;
    if (verb === "post" && !formData.has("preview")) cool();
  });

  function showSheet() {
    if (!body.firstElementChild) return sheet.close();
    if (!sheet.open) {
      opener = [document.activeElement.id, document.activeElement.closest(".card")?.id];
      sheet.showModal();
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

  function showBoard() {
    for (const badge of document.querySelectorAll("[data-seat-badge]")) {
      badge.classList.toggle("away", away.includes(Number(badge.dataset.seatBadge)));
    }
    const now = describe();
    const news = now.filter((text) => !announced.includes(text));
    if (news.length) byId("announcer").textContent = news.join(" ");
    announced = now;
    // A new phase's prompts and a result stand at the head of the page.
    const next = byId("result") ? "over" : byId("board").dataset.moment;
    if (next !== moment && !sheet.open && document.querySelector(".prompts button, .moves, #result")) scrollTo(0, 0);
    if (next !== moment) cool();
    moment = next;
  }

  // A redraw between a finger's landing and its click would lose the tap, or put another button under it.
  let pressedUntil = 0;
  const pressLasts = (time) => () => (pressedUntil = Date.now() + time);
  byId("table").addEventListener("pointerdown", pressLasts(LONGEST_PRESS));
  byId("table").addEventListener("pointerup", pressLasts(DOUBLE_TAP));
  byId("table").addEventListener("pointercancel", pressLasts(0));
  byId("table").addEventListener("click", pressLasts(0), true);

  // Fetches the board, and returns whether it came. One that comes at a bad moment is left for the next poll.
  async function redraw() {
    const old = byId("board");
    let came = false;
    function judge({ detail }) {
      if (detail.requestConfig?.elt.id !== "table") return;
      // A refusal must never take the board's place.
      came = detail.xhr.status === 200;
      // This phone's own action has brought a board since, which may be the newer.
      const overtaken = byId("board") !== old;
      detail.shouldSwap = came && !overtaken && Date.now() >= pressedUntil;
    }
    byId("table").addEventListener("htmx:beforeSwap", judge);
    try {
      await htmx.ajax("get", location.pathname, { source: "#table", target: "#table" });
    } finally {
      byId("table").removeEventListener("htmx:beforeSwap", judge);
    }
    return came;
  }

  document.addEventListener("htmx:afterSettle", (event) => {
    if (event.target === body) showSheet();
    showBoard();
  });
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
    if (byId("action")) htmx.trigger(body, "htmx:abort");
    body.replaceChildren();
    // The button that opened the sheet may be gone, as Fire is once the plane has fired.
    (byId(opener[0]) || byId(opener[1])?.querySelector("button"))?.focus({ preventScroll: true });
  });

  function showLink(live) {
    const text = live ? "Live" : "Offline";
    if (byId("link").textContent !== text) byId("link").textContent = text;
    byId("link").classList.toggle("lost", !live);
  }

  let timer = 0;
  let polling = false;
  async function poll() {
    clearTimeout(timer);
    if (polling || document.hidden) return;
    polling = true;
    const began = Date.now();
    const patience = new AbortController();
    const giveUp = setTimeout(() => patience.abort(), POLL_PATIENCE);
    try {
      const pulse = await (await fetch(document.body.dataset.poll, { signal: patience.signal })).json();
      const board = byId("board");
      const stale = pulse.version !== Number(board.dataset.version) || pulse.seat !== Number(board.dataset.seat);
      away = pulse.away;
      showLink(stale ? await redraw() : true);
      showBoard();
    } catch {
      showLink(false);
    }
    clearTimeout(giveUp);
    polling = false;
    timer = setTimeout(poll, Math.max(200, POLL_EVERY - (Date.now() - began)));
  }

  function wake() {
    if (document.hidden) return;
    poll();
    navigator.wakeLock?.request("screen").catch(() => {});
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", poll);
  wake();
})();
