// The print page: fits the preview to the screen, and shows how far a PDF has got.
(() => {
  function fit() {
    const frame = document.querySelector(".preview iframe");
    if (frame) document.body.style.setProperty("--scale", frame.parentElement.clientWidth / frame.offsetWidth);
  }
  fit();
  addEventListener("resize", fit);
  document.addEventListener("htmx:afterSwap", fit);

  // Whatever the player has chosen goes with every request, so that the next document starts from it.
  const KEPT = "kept-";
  const kept = new Map([...new URLSearchParams(location.search)].filter(([name]) => name.startsWith(KEPT)));
  document.addEventListener("input", ({ target }) => {
    if (!target.closest("#order") || target.name === "paper") return;
    kept.set(KEPT + target.name, target.type === "checkbox" ? String(Number(target.checked)) : target.value);
  }, true);
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    for (const [name, value] of kept) detail.formData.set(name, value);
  });

  function say(words, failed, done, of) {
    const job = document.getElementById("job");
    const [bar, line] = job.children;
    job.hidden = !words;
    bar.hidden = failed;
    if (done) Object.assign(bar, { max: of + 1, value: done });
    else bar.removeAttribute("value");
    line.className = failed ? "alert error" : "";
    line.textContent = words;
  }

  // The server keeps the finished PDF, so going to its address afterwards is instant.
  async function make(address, pages) {
    const job = Math.random().toString(36).slice(2);
    const progress = document.getElementById("job").dataset.progress.replace("JOB", job);
    let waiting = true;
    const watch = setInterval(async () => {
      const { page } = await fetch(progress).then((answer) => answer.json()).catch(() => ({}));
      if (waiting && page) say(page < pages ? `Page ${page} of about ${pages}…` : "Finishing…", false, page, Math.max(page, pages));
    }, 500);
    say("Waiting for the press…", false);
    try {
      const answer = await fetch(address, { headers: { "Kneeboard-Job": job } });
      const body = await answer.text();
      if (answer.ok) {
        say("", false);
        location.assign(address);
      } else {
        say(new DOMParser().parseFromString(body, "text/html").querySelector(".alert").textContent, true);
      }
    } catch {
      say("Kneeboard did not answer. Check the Wi-Fi, and try again.", true);
    } finally {
      waiting = false;
      clearInterval(watch);
    }
  }

  let busy = false;
  document.addEventListener("submit", async (event) => {
    if (event.submitter?.id !== "make") return;
    event.preventDefault();
    if (busy) return;
    busy = true;
    const query = new URLSearchParams(new FormData(event.target));
    await make(`${event.target.action}?${query}`, Number(document.getElementById("outcome").dataset.pages) || 1);
    busy = false;
  });
})();
