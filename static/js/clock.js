// The plotting clock's face, on the board and over an open form. Only the server decides when time is up.
(() => {
  const SHORT = 10;
  const copy = document.getElementById("sheet-clock");
  let face, ends;

  function tick() {
    const drawn = document.getElementById("clock");
    // Phones' own clocks disagree, so the board says how long is left and not when.
    if (drawn && drawn !== face) ends = Date.now() + 1000 * drawn.dataset.left;
    // A plot that is still being chosen has come too late.
    if (face && !drawn && ends - Date.now() < 1500 && document.getElementById("action")) copy.closest("dialog").close();
    face = drawn;
    copy.hidden = !face;
    if (!face) return;
    const left = Math.max(0, Math.ceil((ends - Date.now()) / 1000));
    for (const each of [face, copy]) {
      each.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      each.classList.toggle("short", left <= SHORT);
    }
  }
  setInterval(tick, 250);
})();
