// What an ending asks the server for: the review's finding, and for a guest's first win what an account would add.
import { fetchJson, post } from "./requests.js";

// The gaps between asking for a finding, in ms. Whoever plays on at once never asks.
const GAPS = [500, 500, 1000, 1000, 2000, 3000, 4000, 8000, 20000];
const finding = document.getElementById("finding");
const offer = document.getElementById("account-offer");
let shownEnding = "";

export function followEnding(state, before) {
  if (before && state.hasWon !== before.hasWon) offerAccount(state.hasWon);
  const ending = state.outcome && state.moves ? `${state.game} ${state.winner}` : "";
  if (!finding || ending === shownEnding) return;
  shownEnding = ending;
  if (before) finding.replaceChildren();
  if (ending && !finding.firstChild) awaitFinding(ending);
}

async function awaitFinding(ending) {
  for (const gap of GAPS) {
    await new Promise((resolve) => setTimeout(resolve, gap));
    if (ending !== shownEnding) return;
    const { html = "", isDue = true } = await fetchJson(finding.dataset.source).catch(() => ({}));
    if (ending === shownEnding) finding.innerHTML = html;
    if (!isDue) return;
  }
}

async function offerAccount(hasWon) {
  if (!offer) return;
  // The server gives it only once. If this is lost, the next win will do.
  const { html = "" } = hasWon ? await post(offer.dataset.source).catch(() => ({})) : {};
  offer.innerHTML = html;
}
