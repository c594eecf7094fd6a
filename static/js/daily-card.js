// Keeps home's card on the reader's own date: on a first visit, after a journey, and in a tab left open overnight.
import { isAboutToday, tellZone } from "./zone.js";

const ANSWER_MS = 10000;
const card = document.getElementById("daily");

async function keepUp() {
  tellZone();
  if (document.hidden || isAboutToday(card)) return;
  const response = await fetch("/", { signal: AbortSignal.timeout(ANSWER_MS) });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("daily");
  if (!fresh) return;
  card.replaceChildren(...fresh.children);
  card.dataset.day = fresh.dataset.day;
}

// If that fails, the card's link still leads to today's puzzle.
const tryToKeepUp = () => keepUp().catch(() => {});
document.addEventListener("visibilitychange", tryToKeepUp);
tryToKeepUp();
