// On every page: a request that fails never looks saved, and one tap sends it again.
(() => {
  const trouble = document.getElementById("trouble");
  let failed = null;

  function fail(event) {
    const { requestConfig, xhr, target } = event.detail;
    if (requestConfig.elt.id === "table") return; // the poll tries again by itself
    const saving = requestConfig.verb === "post" && !requestConfig.formData.has("preview");
    const said = new DOMParser().parseFromString(xhr.responseText || "", "text/html").querySelector(".alert");
    const fallback = saving ? "Not saved: Kneeboard did not answer." : "Kneeboard did not answer.";
    trouble.querySelector("p").textContent = said ? said.textContent : fallback;
    // A modal dialog makes the rest of the page deaf to taps.
    (document.querySelector("dialog[open]") || document.body).prepend(trouble);
    trouble.hidden = false;
    failed = { config: requestConfig, target };
  }

  for (const name of ["sendError", "timeout", "responseError"]) document.addEventListener(`htmx:${name}`, fail);

  document.addEventListener("htmx:afterRequest", (event) => {
    const { xhr, requestConfig } = event.detail;
    if (!xhr.status || xhr.status >= 500 || requestConfig.elt.id === "table") return;
    trouble.hidden = true;
    if (requestConfig.elt.hasAttribute("data-share")) history.replaceState(null, "", xhr.responseURL);
  });

  // The same values carry the same request key, so a request that did arrive is not done twice.
  trouble.querySelector("[data-retry]").addEventListener("click", () => {
    const { config, target } = failed;
    const source = config.elt.isConnected ? config.elt : document.body;
    htmx.ajax(config.verb, config.path, { source, target, values: config.formData });
  });

  document.addEventListener("close", () => document.body.append(trouble), true);
})();
