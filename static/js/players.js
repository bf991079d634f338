// The Players page follows the game as people join and leave, without disturbing what this phone is doing.
// Each part that is kept up to date has data-live, which holds the seat and the version that it was drawn for.
(() => {
  // The server holds a poll until there is news, for up to half of this patience.
  const PATIENCE = 8000;
  const POLL_EVERY = 900;
  const LONGEST_PRESS = 1000;

  // A redraw would lose a tap that has begun, or close the keyboard.
  let pressedUntil = 0;
  addEventListener("pointerdown", () => (pressedUntil = Date.now() + LONGEST_PRESS));
  const inUse = (part) => Date.now() < pressedUntil || part.querySelector("input:focus");

  function redraw(old, fresh) {
    const twin = (element) => fresh.querySelector(`#${element.id}`);
    for (const details of old.querySelectorAll("details[open]")) twin(details)?.setAttribute("open", "");
    for (const input of old.querySelectorAll("input[type=text]")) {
      const unsaved = input.value !== input.defaultValue || input.hasAttribute("aria-invalid");
      if (unsaved && twin(input)) twin(input).value = input.value;
    }
    const button = old.querySelector("button:focus");
    const summary = old.querySelector("summary:focus");
    old.replaceWith(fresh);
    if (button) fresh.querySelector(`button[value="${button.value}"]`)?.focus({ preventScroll: true });
    if (summary) twin(summary.parentElement)?.firstElementChild.focus({ preventScroll: true });
  }

  // The last answer, as long as the page agrees with it.
  let known = "";
  async function catchUp(signal) {
    const headers = { "Kneeboard-Known": known };
    known = "";
    const answer = await fetch(document.body.dataset.poll, { headers, signal });
    // The page that now stands at this address says so, and invites nobody to join.
    if (answer.headers.has("Kneeboard-Gone")) return location.replace(location.pathname);
    const said = await answer.text();
    const { seat, version } = JSON.parse(said);
    const behind = () => [...document.querySelectorAll(`[data-live]:not([data-live="${seat} ${version}"])`)];
    const due = () => behind().filter((part) => !inUse(part));
    if (due().length) {
      const page = kneeboard.parse(await (await fetch(location.pathname, { signal })).text());
      for (const part of due()) {
        const fresh = page.getElementById(part.id);
        if (fresh) redraw(part, fresh);
      }
    }
    if (!behind().length) known = said;
  }

  let asking = null;
  async function poll() {
    const [began, knownBefore] = [Date.now(), known];
    asking = new AbortController();
    const giveUp = setTimeout(() => asking.abort(), PATIENCE);
    // One that fails is simply tried again.
    if (!document.hidden) await catchUp(asking.signal).catch(() => {});
    clearTimeout(giveUp);
    const hadNews = known && known !== knownBefore;
    setTimeout(poll, hadNews ? 0 : POLL_EVERY - (Date.now() - began));
  }
  // A browser has only six connections to a server, so a hidden tab lets go of its own.
  document.addEventListener("visibilitychange", () => document.hidden && asking.abort());
  poll();
})();
