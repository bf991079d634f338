// The board: what it announces and where it scrolls, and when a new one may take its place.
(() => {
  const DOUBLE_TAP = 350;
  const LONGEST_PRESS = 2000;
  const LONGEST_SAVE = 500;
  const byId = (id) => document.getElementById(id);
  const sheet = byId("sheet");
  let away = [];
  let announced = describe();
  let moment = byId("board").dataset.moment;

  function describe() {
    const parts = document.querySelectorAll(".turn, .highlight, #latest, .prompts p > :first-child");
    return [...parts].map((part) => part.textContent.replace(/\s+/g, " ").trim());
  }

  // The server answers faster than a thumb bounces, so the second half of a double tap would land on a new button.
  let cooling = 0;
  function cool() {
    document.body.classList.add("cooling");
    clearTimeout(cooling);
    cooling = setTimeout(() => document.body.classList.remove("cooling"), DOUBLE_TAP);
  }

  // Resolves when this phone's latest save has been answered, or has taken too long to wait for.
  let ownAnswer = Promise.resolve();
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (!kneeboard.saves(detail.requestConfig)) return;
    cool();
    ownAnswer = new Promise((resolve) => {
      detail.xhr.addEventListener("loadend", resolve);
      setTimeout(resolve, LONGEST_SAVE);
    });
  });

  function showBoard() {
    for (const badge of document.querySelectorAll("[data-seat-badge]")) {
      badge.classList.toggle("away", away.includes(Number(badge.dataset.seatBadge)));
    }
    const now = describe();
    const news = now.filter((text) => !announced.includes(text));
    if (news.length) byId("announcer").textContent = news.join(" ");
    announced = now;
    // A new phase's moves and prompts, and a result, stand at the head of the page.
    const next = byId("result") ? "over" : byId("board").dataset.moment;
    if (next !== moment && !sheet.open && document.querySelector("#board > .prompts button, #board > .moves, #panel, #result")) scrollTo(0, 0);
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

  let drawings = 0;
  byId("table").addEventListener("drawn", () => (drawings += 1));

  // Fetches the board, and returns whether it `came` and was `drawn`. One that comes at a bad moment is left for the next poll.
  async function redraw() {
    const drawnBefore = drawings;
    let came = false;
    function judge({ detail }) {
      if (detail.requestConfig?.elt.id !== "table") return;
      // A refusal must never take the board's place.
      came = detail.xhr.status === 200;
      // This phone's own action has brought a board since, which may be the newer.
      const overtaken = drawings !== drawnBefore;
      detail.shouldSwap = came && !overtaken && Date.now() >= pressedUntil;
    }
    byId("table").addEventListener("htmx:beforeSwap", judge);
    try {
      await htmx.ajax("get", location.pathname, { source: "#table", target: "#table" });
    } finally {
      byId("table").removeEventListener("htmx:beforeSwap", judge);
    }
    return { came, drawn: came && drawings !== drawnBefore };
  }

  // A slow answer to this phone's own action holds a board that the poll may have overtaken.
  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    const [shown, brought] = [byId("board").dataset, detail.fragment.querySelector("#board")?.dataset];
    if (brought?.seat === shown.seat && Number(brought.version) < Number(shown.version)) detail.shouldSwap = false;
  });
  document.addEventListener("htmx:afterSettle", showBoard);

  kneeboard.board = {
    redraw,
    ownAnswer: () => ownAnswer,
    showAway(seats) {
      away = seats;
      showBoard();
    },
  };
})();
