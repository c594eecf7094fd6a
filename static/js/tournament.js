// The countdown to a round, and the viewer's own name picked out of a table that is the same for everyone.
import { showClock } from "./clock.js";
import "./notify.js";

function show() {
  const countdown = document.querySelector("[data-ms-left]");
  if (countdown) showClock(Number(countdown.dataset.msLeft));
  countdown?.removeAttribute("data-ms-left"); // Another part's refresh must not wind it back.
  const own = document.querySelector("[data-own-entry]")?.dataset.ownEntry;
  for (const each of document.querySelectorAll(`[data-entry="${own ?? "none"}"]`)) each.classList.add("own");
}

show();
addEventListener("refreshed", show);
