// The app's pages are in a frame, so that Python outlives each of them. This makes the frame pass for the page.
import { ROOT } from "./store.js";

const frame = document.querySelector("iframe");
const viewport = (page) => page.querySelector("meta[name=viewport]");

export function show(onPage) {
  function mirror() {
    const page = frame.contentDocument;
    if (!page?.URL.startsWith(ROOT)) return;
    if (page.URL !== location.href) history.replaceState(null, "", page.URL);
    document.title = page.title || document.title;
  }
  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    if (!page?.URL.startsWith(ROOT)) return;
    mirror();
    // A frame is told nothing of a phone's notch, so the shell keeps clear of it.
    if (viewport(page)) viewport(document).content = viewport(page).content.replace(", viewport-fit=cover", "");
    // Such a link would go straight to the network.
    page.addEventListener("click", ({ target }) => target.closest("a")?.removeAttribute("download"));
    frame.hidden = false;
    frame.contentWindow.focus();
    onPage(page.URL);
  });
  // A page can also change its address with no event.
  setInterval(mirror, 200);
  frame.contentWindow.location.replace(location.href.replace(`${ROOT}index.html`, ROOT));
}

export const close = () => frame.remove();

// Browsers will not reliably download from a service worker, but will from a link to a blob.
export function download({ headers, body }) {
  const name = /filename\*?=(?:utf-8'')?"?([^";]+)/i.exec(headers["Content-Disposition"])[1];
  const href = URL.createObjectURL(new Blob([body], { type: headers["Content-Type"] }));
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
}

// The browser's own Print would cut the frame off after one page, so it is given a copy of what the frame holds.
addEventListener("beforeprint", () => {
  const page = frame.contentDocument;
  const rules = [...page.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const style = Object.assign(document.createElement("style"), { textContent: rules.join("\n") });
  const copies = [style, ...[...page.body.children].map((part) => document.importNode(part, true))];
  document.body.append(...copies);
  addEventListener("afterprint", () => copies.forEach((copy) => copy.remove()), { once: true });
});
