// On every page: a slow request shows that it is working, one that fails never looks saved, and a tap sends it again.
(() => {
  const trouble = document.getElementById("trouble");
  let failed = null;
  let waiting = 0;

  function wait(change) {
    waiting += change;
    document.body.classList.toggle("busy", waiting > 0);
  }

  function fail({ requestConfig, xhr, target }) {
    const saving = requestConfig.verb === "post" && !requestConfig.formData.has("preview");
    const said = new DOMParser().parseFromString(xhr.responseText || "", "text/html").querySelector(".alert");
    const fallback = saving ? "Not saved: Kneeboard did not answer." : "Kneeboard did not answer.";
    trouble.querySelector("p").textContent = said ? said.textContent : fallback;
    // A modal dialog makes the rest of the page deaf to taps.
    (document.querySelector("dialog[open]") || document.body).prepend(trouble);
    trouble.hidden = false;
    failed = { config: requestConfig, target };
  }

  // Listens to the request itself: htmx's own events are lost if a redraw has removed the button that was tapped.
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    const { xhr, requestConfig } = detail;
    if (requestConfig.elt.id === "table") return; // the poll tries again by itself
    wait(1);
    xhr.addEventListener("loadend", () => wait(-1));
    xhr.addEventListener("error", () => fail(detail));
    xhr.addEventListener("timeout", () => fail(detail));
    xhr.addEventListener("load", () => {
      if (xhr.status >= 500) return fail(detail);
      trouble.hidden = true;
      if (requestConfig.elt.hasAttribute("data-share")) history.replaceState(null, "", xhr.responseURL);
    });
  });

  // The same values carry the same request key, so a request that did arrive is not done twice.
  trouble.querySelector("[data-retry]").addEventListener("click", () => {
    const { config, target } = failed;
    const source = config.elt.isConnected ? config.elt : document.body;
    htmx.ajax(config.verb, config.path, { source, target, values: config.formData });
  });

  document.addEventListener("close", () => document.body.append(trouble), true);
})();
