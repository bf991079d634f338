// A club's Wi-Fi is plain HTTP, which has no clipboard API. The text is shown and selected in case copying fails too.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const text = document.getElementById(button.dataset.copy);
  text.parentElement.hidden = false;
  text.focus();
  text.setSelectionRange(0, text.value.length);
  const copied = document.execCommand("copy");
  text.previousElementSibling.textContent = copied ? "Copied. Paste it anywhere." : "Select this text and copy it.";
});

// A file chosen again may have changed under the same name, and owes nothing to the last one's preview.
document.addEventListener("click", (event) => {
  if (!event.target.matches("[data-clears]")) return;
  event.target.value = "";
  document.getElementById(event.target.dataset.clears).replaceChildren();
});

// The choice of winner follows the sides' names as they are typed.
document.addEventListener("input", (event) => {
  const place = /^side_(\d+)$/.exec(event.target.name)?.[1];
  const chip = place && document.querySelector(`[name=winner][value="${place}"] + span`);
  if (chip) chip.textContent = event.target.value.trim() || `Side ${Number(place) + 1}`;
});

// Only the Import button saves, so no other request of that form is in doubt when it gets no answer.
document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
  if (elt.matches(".importing") && formData.get("do") !== "import") formData.set("preview", 1);
});
