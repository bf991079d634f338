// A new board replaces only the cards and parts that differ. Laying out all of them again takes longer than the news did.
(() => {
  const samePart = (one, other) => one.id === other.id && (one.id || (one.tagName === other.tagName && one.className === other.className));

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
    if (old.hasAttribute("data-parts")) {
      for (const { name, value } of part.attributes) old.setAttribute(name, value);
      return patch(old, part);
    }
    // What the player has unfolded stays so.
    if (old.open) part.open = true;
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
