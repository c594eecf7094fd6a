// Asks, as a guest wins, for the line that says what an account would add. The server gives it only once.
import { post } from "./requests.js";

export async function followWin(hasWon) {
  const offer = document.getElementById("account-offer");
  if (!offer) return;
  if (!hasWon) return offer.replaceChildren();
  try {
    offer.innerHTML = (await post(offer.dataset.source)).html ?? "";
  } catch {
    // The next win will do.
  }
}
