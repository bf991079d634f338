// A download leaves the page as it is, so the faults of an earlier try would stay on it. Any that remain come back.
document.getElementById("results-file").addEventListener("submit", () => {
  for (const fault of document.querySelectorAll("main .error")) fault.remove();
  for (const field of document.querySelectorAll("main [aria-invalid]")) field.removeAttribute("aria-invalid");
});
