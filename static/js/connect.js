// The QR code follows the laptop from one network to the next, so that a page left open never shows a dead address.
(() => {
  const LOOK_EVERY = 3000;
  const PATIENCE = 4000;

  async function look() {
    const shown = document.getElementById("addresses");
    const answer = await fetch(shown.dataset.from, { signal: AbortSignal.timeout?.(PATIENCE) });
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("addresses");
    if (fresh && fresh.textContent !== shown.textContent) shown.replaceWith(fresh);
  }

  async function keepLooking() {
    // One that fails is simply tried again.
    if (!document.hidden) await look().catch(() => {});
    setTimeout(keepLooking, LOOK_EVERY);
  }
  setTimeout(keepLooking, LOOK_EVERY);
})();
