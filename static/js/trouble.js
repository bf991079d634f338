// The red bar. A request that fails leaves its form alone, says only what is known, and can be sent again with a tap.
(() => {
  const NO_ANSWER = "Kneeboard did not answer.";
  const bar = document.getElementById("trouble");
  const retry = bar.querySelector("[data-retry]");
  // The request that the bar is about. While it is `unsure` it may have been saved, and `key` is what to ask about.
  let failed = null;

  function show(words) {
    bar.querySelector("p").textContent = words;
    // A modal dialog makes the rest of the page deaf to taps.
    (document.querySelector("dialog[open]") || document.body).prepend(bar);
    bar.hidden = false;
  }

  function hide() {
    failed = null;
    bar.hidden = true;
  }

  // A doubt about a save outlasts requests that save nothing.
  const outranked = (config) => failed?.unsure && !kneeboard.saves(config);

  function fail({ requestConfig: config, xhr, target }) {
    if (outranked(config)) return;
    const said = kneeboard.parse(xhr.responseText).querySelector(".alert")?.textContent;
    const refused = xhr.status >= 400 && xhr.status < 500;
    const unsure = kneeboard.saves(config) && !refused;
    // One that the bar sent by itself is not asked about again, or a failing page would be fetched for ever.
    const key = unsure && config.elt !== bar ? config.formData.get("key") : "";
    failed = { config, target, unsure, key, said };
    // The game has moved on, or the thing is gone: asking again would get the same answer.
    retry.hidden = xhr.status === 404 || xhr.status === 409;
    if (said) show(said);
    else if (refused) show(`Kneeboard refused that (error ${xhr.status}). Reload the page, and try again.`);
    else show(unsure ? `Not sure yet whether that was saved. ${NO_ANSWER}` : NO_ANSWER);
  }

  // Returns whether an answer is something other than what its request was to draw.
  function isMisfit({ requestConfig, xhr, target }) {
    const wanted = requestConfig.elt.closest("[hx-select]")?.getAttribute("hx-select");
    if (xhr.status < 400 && !wanted) return false;
    const answer = kneeboard.parse(xhr.responseText);
    if (wanted) return !answer.querySelector(wanted);
    // A dialog with no form in it has nothing to lose.
    if (answer.querySelector("body > .message")) return !target.closest("dialog") || !!target.querySelector("form");
    return xhr.status > 400 && !answer.querySelector("form");
  }

  const misfits = new WeakSet();
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.xhr || !isMisfit(detail)) return;
    detail.shouldSwap = false;
    misfits.add(detail.xhr);
  });

  // Listens to the request itself: htmx's own events are lost if a redraw has removed the button that was tapped.
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    const { xhr, requestConfig } = detail;
    if (requestConfig.elt.id === "table") return; // the poll tries again by itself
    xhr.addEventListener("error", () => fail(detail));
    xhr.addEventListener("timeout", () => fail(detail));
    xhr.addEventListener("load", () => {
      if (xhr.status >= 500 || misfits.has(xhr)) fail(detail);
      else if (outranked(requestConfig)) show(bar.querySelector("p").textContent);
      else hide();
    });
  });

  // The same values carry the same request key, so a request that did arrive is not done twice.
  function sendAgain(source) {
    const { config, target } = failed;
    htmx.ajax(config.verb, config.path, { source, target, values: config.formData }).catch(() => {});
  }
  retry.addEventListener("click", () => sendAgain(failed.config.elt.isConnected ? failed.config.elt : document.body));
  bar.querySelector("[data-dismiss]").addEventListener("click", hide);
  document.addEventListener("close", () => document.body.append(bar), true);

  // Returns the key of a save that failed, for a page that can ask the server about it.
  kneeboard.keyInDoubt = () => failed?.key || "";

  // Takes the server's word on that key.
  kneeboard.settleDoubt = (key, saved) => {
    if (!key || key !== kneeboard.keyInDoubt()) return;
    const openForm = failed.target.querySelector("form");
    if (!saved) {
      // It may yet arrive, so the key is asked about again.
      if (failed.unsure && !failed.said) show(`Not saved so far. ${NO_ANSWER}`);
      failed.unsure = false;
    } else if (failed.target.firstElementChild && openForm?.elements.key.value !== key) {
      hide();
    } else {
      // A repeat changes nothing, and fetches the answer that was lost.
      failed.key = "";
      sendAgain(bar);
    }
  };
})();
