// Takes the viewer to a game that they must come to in time. Whoever is busy on this page is only offered it.

// Long enough to read why, and for another of their tabs to have gone first.
const PAUSE_MS = 1500;
let hasTyped = false;

function isBusy() {
  const isOnTheClock = document.querySelector("#match[data-is-player] #clock:not(:empty, .hours)");
  return hasTyped || Boolean(isOnTheClock);
}

function goIfSummoned() {
  const link = document.querySelector("[data-summons]");
  if (link && !document.hidden && !isBusy()) location.assign(link.href);
}

function schedule() {
  if (document.querySelector("[data-summons]")) setTimeout(goIfSummoned, PAUSE_MS);
}

addEventListener("input", () => (hasTyped = true));
addEventListener("refreshed", schedule);
document.addEventListener("visibilitychange", goIfSummoned);
schedule();
