// A few bandits answer within an action's own request. For more, or if that request died, each new board asks again.
(() => {
  // Long enough for another phone's request to have finished the job.
  const PAUSE = 150;
  const RETRY = 3000;
  let next = 0;
  function nudgeIn(delay) {
    clearTimeout(next);
    next = setTimeout(nudge, delay);
  }

  async function nudge() {
    const address = document.querySelector("[data-bandit]")?.dataset.bandit;
    if (!address) return;
    try {
      const answer = await fetch(address, { method: "POST", headers: { "X-CSRFToken": kneeboard.cookie("csrftoken") } });
      if (answer.status >= 500) nudgeIn(RETRY);
      else if (answer.ok && (await answer.json()).more) nudgeIn(0);
    } catch {
      nudgeIn(RETRY);
    }
  }
  document.addEventListener("htmx:afterSettle", () => nudgeIn(PAUSE));
  nudgeIn(0);
})();
