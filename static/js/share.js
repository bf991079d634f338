// Copying a story. Browsers keep navigator.clipboard from a page on plain HTTP, as a hall's Wi-Fi is.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  const words = document.getElementById(target.dataset.copy);
  words.focus({ preventScroll: true });
  words.setSelectionRange(0, words.value.length);
  const copied = document.execCommand("copy");
  if (copied) target.focus();
  document.getElementById("copied").textContent = copied
    ? "Copied. Paste it into any message."
    : "This browser would not copy it. It is selected: hold it, and choose Copy.";
});
