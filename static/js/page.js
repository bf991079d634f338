// On every page: what all requests and all the other scripts share.
const kneeboard = {
  cookie: (name) => document.cookie.split("; ").find((pair) => pair.startsWith(`${name}=`))?.split("=")[1],
  // A form that is only being drawn again says so with `preview`.
  saves: ({ verb, formData }) => verb === "post" && !formData.has("preview"),
  parse: (html) => new DOMParser().parseFromString(html || "", "text/html"),
};

(() => {
  // A slow request shows that it is working. The poll does not: nobody is waiting for it.
  let waiting = 0;
  function wait(change) {
    waiting += change;
    document.body.classList.toggle("busy", waiting > 0);
  }
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.elt.id === "table") return;
    wait(1);
    xhr.addEventListener("loadend", () => wait(-1));
    if (!requestConfig.elt.hasAttribute("data-share")) return;
    xhr.addEventListener("load", () => {
      if (xhr.status <= 400) history.replaceState(null, "", xhr.responseURL);
    });
  });

  // Signing in on another tab changes the CSRF token, so send the cookie's and not the one that the page came with.
  const TOKEN = "csrfmiddlewaretoken";
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const token = kneeboard.cookie("csrftoken");
    if (token && detail.verb === "post") detail.formData.set(TOKEN, token);
  });
  document.addEventListener("submit", ({ target }) => {
    const token = kneeboard.cookie("csrftoken");
    if (token && target.elements[TOKEN]) target.elements[TOKEN].value = token;
  });

  // A second tap on a form's button would cancel the first's answer, and be told that the thing exists already.
  const IMPATIENCE = 3000;
  let last = {};
  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (last.form === form && last.submitter === submitter && Date.now() - last.at < IMPATIENCE) event.preventDefault();
    else last = { form, submitter, at: Date.now() };
  });
  document.addEventListener("input", () => (last = {}));

  // Over plain HTTP, Safari's Back ignores no-store, and would show an old board or a form with a used key.
  addEventListener("pageshow", (event) => {
    if (event.persisted) location.reload();
  });

  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-back]")) history.back();
  });
})();
