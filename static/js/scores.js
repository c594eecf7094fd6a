// Filters that need no button, and the viewer's own row picked out of a table that is the same for everyone.

function markOwnRow() {
  const own = document.querySelector("[data-own-player]")?.dataset.ownPlayer;
  document.getElementById(`player-${own}`)?.closest("tr").setAttribute("aria-current", "true");
}

for (const form of document.querySelectorAll(".filters")) {
  form.addEventListener("change", ({ target }) => {
    form.action = `#${target.id}`; // The next page then has the focus where it was.
    form.requestSubmit();
  });
}

markOwnRow();
addEventListener("refreshed", markOwnRow);
