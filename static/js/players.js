// The Players page follows the game as people join and leave, without disturbing what this phone is doing.
// Each part that is kept up to date has data-live, which holds the seat and the version that it was drawn for.
(() => {
  const POLL_EVERY = 1500;
  const PATIENCE = 4000;
  const LONGEST_PRESS = 1000;
  const get = (address) => fetch(address, { signal: AbortSignal.timeout?.(PATIENCE) });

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

  async function catchUp() {
    const { seat, version } = await (await get(document.body.dataset.poll)).json();
    const parts = [...document.querySelectorAll("[data-live]")];
    const due = () => parts.filter((part) => part.dataset.live !== `${seat} ${version}` && !inUse(part));
    if (!due().length) return;
    const page = new DOMParser().parseFromString(await (await get(location.pathname)).text(), "text/html");
    for (const part of due()) {
      const fresh = page.getElementById(part.id);
      if (fresh) redraw(part, fresh);
    }
  }

  async function poll() {
    // One that fails is simply tried again.
    if (!document.hidden) await catchUp().catch(() => {});
    setTimeout(poll, POLL_EVERY);
  }
  poll();
})();
