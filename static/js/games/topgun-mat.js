// Pictures of the mat: turning them, tapping a hex, picking out a plane, and trying a move.
(() => {
  const [COLUMN, HALF] = [45, 26];
  // How near a tap must be to what it means, and how much of the mat a close-up shows.
  const [NEAR, CLOSE_UP] = [4 * HALF, 24 * HALF];
  const byId = (id) => document.getElementById(id);
  const numbersIn = (text) => text.match(/-?[\d.]+/g).map(Number);

  // Where a tap fell, in the mat's own units, however the picture is turned.
  function pointOf(event, picture) {
    const toMat = picture.querySelector(".sheet").getScreenCTM().inverse();
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(toMat);
  }

  function nearest(things, placeOf, { x, y }) {
    const distance = (thing) => Math.hypot(placeOf(thing)[0] - x, placeOf(thing)[1] - y);
    return things.reduce((best, thing) => (distance(thing) < distance(best) ? thing : best));
  }

  function chooseHex(event, picture) {
    const field = picture.parentElement;
    const point = pointOf(event, picture);
    const within = (number, most) => Math.min(Math.max(Math.round(number), 1), most);
    const lower = (column) => 1 - (column % 2);
    const hexes = [Math.floor, Math.ceil]
      .map((round) => within(round(point.x / COLUMN), field.dataset.columns))
      .map((column) => [column, within((point.y / HALF - lower(column)) / 2, field.dataset.rows)]);
    const hex = nearest(hexes, ([column, row]) => [column * COLUMN, (2 * row + lower(column)) * HALF], point);
    const input = field.querySelector("input");
    input.value = hex.map((number) => String(number).padStart(2, "0")).join("");
    // A page's form redraws on "change", and one in the sheet on "chosen".
    for (const name of ["input", "change", "chosen"]) htmx.trigger(input, name);
  }

  // Those that stand nearest to a tap, if any is near it. Several may share a hex.
  function tapped(things, event, picture) {
    if (!things.length) return [];
    const point = pointOf(event, picture);
    const placeOf = (thing) => numbersIn(thing.dataset.stand).slice(0, 2);
    const [x, y] = placeOf(nearest(things, placeOf, point));
    if (Math.hypot(x - point.x, y - point.y) > NEAR) return [];
    return things.filter((thing) => String(placeOf(thing)) === String([x, y]));
  }

  // Where this phone's player stands, in quarter turns from the seat's own edge.
  const STAND = `stand ${location.pathname}`;
  let stand = 0;
  function standAt(quarters) {
    stand = quarters;
    document.documentElement.style.setProperty("--stand", `${90 * quarters}deg`);
    document.documentElement.classList.toggle("sideways", quarters % 2 === 1);
  }
  function turn() {
    standAt(stand + 1);
    try {
      localStorage.setItem(STAND, stand % 4);
    } catch {
      // It stays turned until the page is left.
    }
  }
  try {
    standAt(Number(localStorage.getItem(STAND)));
  } catch {
    // A phone that keeps nothing starts at its own edge.
  }

  // The plane whose arc the board's radar shows, which lasts until the phase ends.
  let picked = {};
  function showPicked() {
    const picture = document.querySelector("#panel > .mat");
    if (!picture) return;
    if (picked.moment !== byId("board").dataset.moment) picked = {};
    const blip = picture.querySelector(`[data-plane="${picked.plane}"]`);
    picture.classList.toggle("picking", Boolean(blip));
    if (blip) picture.querySelector(".cone").setAttribute("transform", blip.dataset.stand);
    closeIn(picture, blip);
    const caption = byId("radar-picked");
    const line = document.querySelector(`.places[aria-label] [data-plane="${picked.plane}"]`);
    if (!caption || caption.firstChild?.textContent === line?.textContent) return;
    caption.replaceChildren(...(blip && line ? [line.cloneNode(true)] : []));
    caption.querySelector("button")?.setAttribute("id", "place-picked");
    htmx.process(caption);
  }

  // A wide picture closes in on the plane and what lies ahead of it.
  function closeIn(picture, blip) {
    const zoom = Math.min(1.7, picture.viewBox.baseVal.height / CLOSE_UP);
    const zoomed = Boolean(blip) && zoom > 1.2;
    picture.classList.toggle("zoomed", zoomed);
    if (!zoomed) return;
    const [x, y, degrees] = numbersIn(blip.dataset.stand);
    const [left, top] = numbersIn(picture.querySelector(".sheet").getAttribute("transform"));
    const [angle, ahead] = [(degrees * Math.PI) / 180, 5 * HALF];
    picture.style.setProperty("--close", zoom);
    const middle = [left + x + ahead * Math.sin(angle), top + y - ahead * Math.cos(angle)];
    picture.style.setProperty("--to", middle.map((length) => `${-length}px`).join());
  }

  function pick(event, picture) {
    const planes = tapped([...picture.querySelectorAll(".blip")], event, picture).map((blip) => blip.dataset.plane);
    picked = { plane: planes[planes.indexOf(picked.plane) + 1], moment: byId("board").dataset.moment };
    showPicked();
  }

  // Draws a cell's move on the plot form's radar, with the arc that it would have.
  function tryMove(cell) {
    const picture = document.querySelector(".plot-radar .mat");
    picture.classList.add("picking");
    picture.querySelector(".trial .line").setAttribute("d", cell.dataset.line);
    for (const part of picture.querySelectorAll(".trial > g, .cone")) part.setAttribute("transform", cell.dataset.stand);
    document.querySelector(".tried")?.classList.remove("tried");
    cell.classList.add("tried");
    Object.assign(byId("plot-tried"), { value: cell.value, textContent: `Plot ${cell.value} ${cell.dataset.to}` });
  }

  function tryHex(event, picture) {
    const cells = tapped([...document.querySelectorAll(".maneuvers [data-line]")], event, picture);
    if (!cells.length) return;
    tryMove(cells[(cells.indexOf(document.querySelector(".tried")) + 1) % cells.length]);
    byId("plot-tried").hidden = false;
  }

  document.addEventListener("click", (event) => {
    const picture = event.target.closest(".mat");
    if (picture?.matches(".mat-field > *")) chooseHex(event, picture);
    else if (picture?.matches(".plot-radar > *")) tryHex(event, picture);
    else if (picture?.matches("#panel > *")) pick(event, picture);
    else if (event.target.closest("#radar-turn")) turn();
    else if (event.target.closest("#place-picked")) picked = {};
  });
  for (const name of ["pointerover", "focusin"]) {
    document.addEventListener(name, ({ target }) => {
      const cell = target.closest?.("[data-line]");
      if (cell) tryMove(cell);
    });
  }
  document.addEventListener("htmx:afterSettle", showPicked);
})();
