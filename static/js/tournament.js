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

// The address of a visit that the site made says so. A return to it by Back or a reload is the player's own.
if (new URLSearchParams(location.search).has("auto")) history.replaceState(history.state, "", location.pathname);

show();
addEventListener("refreshed", show);
