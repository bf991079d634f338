// Nobody scrolls a TV, so each pane of the table screen is drawn as large as will show all of it.
(() => {
  const SMALLEST = 0.25;
  const NARROWEST = 270;
  const table = document.getElementById("table");
  const fits = (pane) => pane.scrollHeight <= pane.clientHeight && pane.scrollWidth <= pane.clientWidth;

  function fit(name) {
    const panes = [...table.querySelectorAll(`[data-fit=${name}]`)];
    const zoom = (by) => table.style.setProperty(`--${name}-zoom`, by);
    let [low, high] = [SMALLEST, Math.min(panes[0].clientWidth / NARROWEST, innerHeight / 480)];
    while (high - low > 0.01) {
      const middle = (low + high) / 2;
      zoom(middle);
      if (panes.every(fits)) low = middle;
      else high = middle;
    }
    zoom(low);
  }

  const fitAll = () => ["flank", "feed"].forEach(fit);
  table.addEventListener("drawn", fitAll);
  addEventListener("resize", fitAll);
  fitAll();
})();
