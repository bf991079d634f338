// The rules help opens in a dialog of its own, over the page and over any form, which it never touches.
(() => {
  const dialog = document.getElementById("help");
  const body = document.getElementById("help-body");
  const TERMS = ".term, .mark, .tag, .flag, .gauge, .figure, .sum li, [data-term], .prompts p > :first-child";
  const MOST_LABELS = 60;
  const LONGEST_LABEL = 100;

  // A label without the note or the figure beside it.
  function wordsOf(element) {
    const own = [...element.childNodes].filter((node) => !node.matches?.("small, svg, .mark"));
    return own.map((node) => node.textContent).join(" ").replace(/\s+/g, " ").trim();
  }

  function labelsOf(element) {
    const term = element.querySelector(".term") || element;
    if (term.dataset.term) return term.dataset.term.split("\n");
    // A field's label also explains its choices.
    const choices = term.closest("legend")?.parentElement.querySelectorAll(".chip > span") || [];
    return [term, ...choices].map(wordsOf);
  }

  function open(name, labels) {
    const sent = [...new Set(labels.filter((label) => /[^\d\s+−-]/.test(label)))].slice(0, MOST_LABELS);
    const query = new URLSearchParams(sent.map((label) => [name, label.slice(0, LONGEST_LABEL)]));
    htmx.ajax("get", `${dialog.dataset.home}?${query}`, { source: dialog, target: body }).catch(() => {});
  }

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (target.closest("[data-help]")) {
      event.preventDefault();
      const screen = document.querySelector("dialog[open]") || document;
      return open("seen", [...screen.querySelectorAll(TERMS)].flatMap(labelsOf));
    }
    if (target.closest("a, button, summary, label, .help figure > :not(.tag)")) return;
    const term = target.closest(TERMS);
    // Scores, prompts and the log are plain text, in which a mark has no element of its own.
    const marks = [...target.childNodes].flatMap((node) => node.data?.match(/[†‡§*]/g) || []);
    if (term || marks.length) open("term", term ? labelsOf(term) : marks);
  });
  document.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches(".term") && target.click());

  body.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== body) return;
    if (!dialog.open) {
      dialog.showModal();
      history.pushState("help", "");
    }
    body.focus();
    dialog.scrollTop = 0;
  });
  dialog.addEventListener("click", ({ target, clientX, clientY }) => {
    const { top, left, right, bottom } = dialog.getBoundingClientRect();
    const outside = target === dialog && (clientY < top || clientY > bottom || clientX < left || clientX > right);
    if (outside || target.closest(".close")) dialog.close();
  });

  // Back closes the help and nothing under it. Closed in any other way, it takes its step out of the history.
  let leaving = false;
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    body.replaceChildren();
    leaving = history.state === "help";
    if (leaving) history.back();
  });
  addEventListener("popstate", (event) => {
    if (!dialog.open && !leaving) return;
    event.stopImmediatePropagation();
    if (!leaving) dialog.close();
    leaving = false;
  });
})();
