// Takes the viewer to a game that they must come to in time. Whoever is busy on this page is only offered it.
import { spell } from "./clock.js";

// Long enough to read why, and for another of their tabs to have gone first.
const PAUSE_MS = 1500;
const TICK_MS = 250;
let hasTyped = false;
let countdown;

function isBusy() {
  const isOnTheClock = document.querySelector("#match[data-is-player] #clock:not(:empty, .hours)");
  return hasTyped || Boolean(isOnTheClock);
}

function goIfSummoned() {
  const link = document.querySelector("[data-summons]");
  if (link && !document.hidden && !isBusy()) location.assign(link.href);
}

function showTimeLeft(end) {
  const face = document.getElementById("to-arrive");
  if (face) face.textContent = spell(Math.max(0, Math.ceil((end - performance.now()) / 1000)));
  else clearInterval(countdown);
}

function noticeSummons() {
  const face = document.querySelector("#to-arrive[data-ms]");
  if (!face) return;
  clearInterval(countdown);
  countdown = setInterval(showTimeLeft, TICK_MS, performance.now() + Number(face.dataset.ms));
  delete face.dataset.ms; // Another part's refresh must not wind it back.
  setTimeout(goIfSummoned, PAUSE_MS);
}

addEventListener("input", (event) => (hasTyped ||= event instanceof InputEvent));
addEventListener("refreshed", noticeSummons);
document.addEventListener("visibilitychange", goIfSummoned);
noticeSummons();
