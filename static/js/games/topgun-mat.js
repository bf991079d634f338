// Pictures of the mat: tapping a hex.
(() => {
  const [COLUMN, HALF] = [45, 26];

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

  document.addEventListener("click", (event) => {
    const picture = event.target.closest(".mat");
    if (picture?.matches(".mat-field > *")) chooseHex(event, picture);
  });
})();
