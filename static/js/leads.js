// Shows where a move would send the opponent, before it is made. The server says, with a letter for each cell.

const leads = [...document.querySelectorAll("#leads path")];
export const hasLeads = leads.length > 0;

function letterOf(cell, letters) {
  const [row, column] = cell.value.split(",").map(Number);
  return letters?.[row * Math.sqrt(letters.length) + column];
}

export function isRuledOut(cell, letters) {
  return letterOf(cell, letters) === ".";
}

// Returns the same in words. Without a cell, it clears what was shown.
export function showLead(cell, letters) {
  const shown = cell && leads.find((lead) => lead.dataset.letter === letterOf(cell, letters));
  for (const lead of leads) lead.toggleAttribute("hidden", lead !== shown);
  return shown?.dataset.sentence ?? "";
}

// Calls `preview` with the cell under the mouse or in focus, and with nothing once the mouse has left.
export function followPointer(table, preview) {
  if (!hasLeads) return;
  table.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && preview(target));
  table.addEventListener("pointerover", (event) => event.pointerType === "mouse" && preview(event.target.closest("button")));
  table.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && preview());
}
