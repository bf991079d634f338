// The poll that keeps the board live. It says "Live" only of a board that it knows to be the server's.
(() => {
  const POLL_EVERY = 900;
  const POLL_PATIENCE = 4000;
  const byId = (id) => document.getElementById(id);
  // A restored backup brings old version numbers round again. It also changes the club's revision.
  let revision = document.body.dataset.revision;
  // Anything may have happened while the phone slept or was cut off, so then the version proves nothing.
  let outOfTouch = false;

  function showLink(text) {
    if (byId("link").textContent !== text) byId("link").textContent = text;
    byId("link").classList.toggle("lost", text === "Offline" || text === "Gone");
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
    const headers = { "Kneeboard-Revision": revision, "Kneeboard-Key": key };
    const answer = await fetch(document.body.dataset.poll, { headers, signal });
    if (answer.headers.has("Kneeboard-Gone")) {
      outOfTouch = true;
      showGone(true);
      return "Gone";
    }
    const pulse = await answer.json();
    const board = byId("board").dataset;
    const behind = pulse.version !== Number(board.version) || pulse.seat !== Number(board.seat);
    outOfTouch ||= pulse.revision !== revision;
    revision = pulse.revision;
    if (behind || outOfTouch) {
      const { came, drawn } = await kneeboard.board.redraw();
      if (!came) return "Offline";
      if (drawn) outOfTouch = false;
    }
    if (outOfTouch) return "Checking";
    showGone(false);
    kneeboard.board.showAway(pulse.away);
    kneeboard.settleDoubt(key, pulse.saved);
    return "Live";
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
      showLink(await catchUp(patience.signal));
    } catch {
      outOfTouch = true;
      showLink("Offline");
    }
    clearTimeout(giveUp);
    polling = false;
    // A poll that ended in the dark vouches for nothing.
    if (document.hidden) return sleep();
    timer = setTimeout(poll, Math.max(200, POLL_EVERY - (Date.now() - began)));
  }

  function sleep() {
    outOfTouch = true;
    if (byId("link").textContent === "Live") showLink("Checking");
  }

  function wake() {
    if (document.hidden) return sleep();
    poll();
    navigator.wakeLock?.request("screen").catch(() => {});
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", poll);
  wake();
})();
