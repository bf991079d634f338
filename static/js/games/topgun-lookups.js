// A lookup's mat: a tap places the plane that is chosen, and the choice passes on to one that has no hex yet.
document.addEventListener("input", ({ target }) => {
  if (!target.closest("#lookup-mat")) return;
  const choices = [...document.getElementsByName("placing")];
  const hexOf = (choice) => document.getElementById(`${choice.value}-hex`);
  hexOf(choices.find((choice) => choice.checked)).value = target.value;
  const unplaced = choices.find((choice) => !hexOf(choice).value);
  if (unplaced) unplaced.checked = true;
});
// Choosing which plane to place asks nothing new, and would make the bandit draw its lots again.
document.addEventListener("change", (event) => event.target.name === "placing" && event.stopPropagation(), true);
