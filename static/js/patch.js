// A new board replaces only the cards and parts that differ. Laying out all of them again takes longer than the news did.
(() => {
  const HOLDS_PARTS = "#board, section.cards";
  const samePart = (one, other) => ["tagName", "id", "className"].every((name) => one[name] === other[name]);

  // Gives `shown` the children of `fresh`, and returns those that are new to the page.
  function patch(shown, fresh) {
    const waiting = [...shown.children];
    const added = [];
    for (const part of [...fresh.children]) {
      const place = waiting.findIndex((old) => samePart(old, part));
      if (place < 0) {
        shown.insertBefore(part, waiting[0] ?? null);
        added.push(part);
        continue;
      }
      for (const passed of waiting.splice(0, place)) passed.remove();
      added.push(...update(waiting.shift(), part));
    }
    for (const left of waiting) left.remove();
    return added;
  }

  function update(old, part) {
    if (old.matches(HOLDS_PARTS)) {
      for (const { name, value } of part.attributes) old.setAttribute(name, value);
      return patch(old, part);
    }
    if (old.isEqualNode(part)) return [];
    old.replaceWith(part);
    return [part];
  }

  htmx.defineExtension("patch", {
    handleSwap(style, target, fragment) {
      if (target.id !== "table") return false;
      const added = patch(target, fragment);
      target.dispatchEvent(new Event("drawn"));
      return added;
    },
  });
})();
