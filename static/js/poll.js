// The poll that keeps the board live. It says "Live" only of a board that it knows to be the server's.
(() => {
  // The server holds a poll until there is news. One that cannot, or that fails, is asked no more often than this.
  const POLL_EVERY = 900;
  const RETRY_A_REDRAW = 200;
  const POLL_PATIENCE = 4000;
  const LONGEST_HOLD = 4000;
  const byId = (id) => document.getElementById(id);
  // A restored backup brings old version numbers round again. It also changes the club's revision.
  let revision = document.body.dataset.revision;
  // Anything may have happened while the phone slept or was cut off, so then the version proves nothing.
  let outOfTouch = false;
  // The last answer, as long as the board agrees with it.
  let known = "";

  function showLink(text) {
    if (byId("link").textContent !== text) byId("link").textContent = text;
    byId("link").classList.toggle("lost", ["Offline", "Gone", "Restoring"].includes(text));
    byId("restoring").hidden = text !== "Restoring";
    byId("link").classList.toggle("checking", text === "Checking");
  }

  // The poll goes on, since another backup may bring the game back.
  function showGone(gone) {
    byId("gone").hidden = !gone;
    byId("table").hidden = gone;
    if (byId("menu")) byId("menu").hidden = gone;
    if (gone) byId("sheet").close();
  }

  // Returns the word for the link.
  async function catchUp(signal) {
    const key = kneeboard.keyInDoubt();
    const headers = { "Kneeboard-Revision": revision, "Kneeboard-Key": key, "Kneeboard-Known": known };
    const answer = await fetch(document.body.dataset.poll, { headers, signal });
    if (answer.headers.has("Kneeboard-Restoring")) {
      loseTouch();
      return "Restoring";
    }
    if (answer.headers.has("Kneeboard-Gone")) {
      loseTouch();
      showGone(true);
      return "Gone";
    }
    const said = await answer.text();
    const pulse = JSON.parse(said);
    // The news may be of this phone's own action, whose answer brings the board.
    await kneeboard.board.ownAnswer();
    const board = byId("board").dataset;
    let behind = pulse.version !== Number(board.version) || pulse.seat !== Number(board.seat);
    if (pulse.revision !== revision) loseTouch();
    revision = pulse.revision;
    if (behind || outOfTouch) {
      const { came, drawn } = await kneeboard.board.redraw();
      if (!came) throw new Error("The board did not come.");
      if (drawn) outOfTouch = behind = false;
    }
    if (outOfTouch) return "Checking";
    known = behind ? "" : said;
    showGone(false);
    kneeboard.board.showAway(pulse.away);
    kneeboard.settleDoubt(key, pulse.saved);
    return "Live";
  }

  function loseTouch() {
    outOfTouch = true;
    known = "";
  }

  // Returns how long after one poll began the next may.
  function pace(link, knownBefore) {
    if (link !== "Live" && link !== "Checking") return POLL_EVERY;
    if (!known) return RETRY_A_REDRAW;
    return known === knownBefore ? POLL_EVERY : 0;
  }

  let timer = 0;
  // What can call off the poll that is under way.
  let asking = null;
  async function poll() {
    clearTimeout(timer);
    if (asking || document.hidden) return;
    asking = new AbortController();
    const [began, knownBefore] = [Date.now(), known];
    const giveUp = setTimeout(() => asking.abort(), POLL_PATIENCE + (known ? LONGEST_HOLD : 0));
    let link = "Offline";
    try {
      link = await catchUp(asking.signal);
    } catch {
      loseTouch();
    }
    clearTimeout(giveUp);
    const wasCalledOff = asking.calledOff;
    asking = null;
    // A poll that ended in the dark vouches for nothing.
    if (document.hidden) return sleep();
    if (wasCalledOff) return poll();
    showLink(link);
    timer = setTimeout(poll, pace(link, knownBefore) - (Date.now() - began));
  }

  function callOff() {
    if (!asking) return;
    asking.calledOff = true;
    asking.abort();
  }

  // A browser has only six connections to a server, so a hidden tab lets go of its own.
  function sleep() {
    loseTouch();
    callOff();
    if (byId("link").textContent === "Live") showLink("Checking");
  }

  function wake() {
    if (document.hidden) return sleep();
    poll();
    navigator.wakeLock?.request("screen").catch(() => {});
  }

  document.addEventListener("visibilitychange", wake);
  // On another network, a held poll would never be answered.
  for (const change of ["online", "offline"]) {
    addEventListener(change, () => {
      callOff();
      poll();
    });
  }
  wake();
})();
