// Asks, as a guest wins, for the line that says what an account would add. The server gives it only once.
import { post } from "./requests.js";

const offer = document.getElementById("account-offer");

bringIntoView();

export async function followWin(hasWon) {
  if (!offer) return;
  if (!hasWon) return withdraw();
  try {
    offer.innerHTML = (await post(offer.dataset.source)).html ?? "";
  } catch {
    // The next win will do.
  }
  bringIntoView();
}

// On a short phone it is below the fold.
function bringIntoView() {
  if (!offer?.firstElementChild) return;
  const wasAt = scrollY;
  offer.scrollIntoView({ block: "nearest", behavior: "instant" });
  if (scrollY !== wasAt) dispatchEvent(new Event("shifted"));
}

function withdraw() {
  if (!offer.firstElementChild) return;
  offer.replaceChildren();
  scrollTo(0, 0);
}
