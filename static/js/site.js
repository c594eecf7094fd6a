// What every page does.

import "./identity.js";
import "./live.js";
import "./share.js";
import "./taps.js";

const day = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });

function showLocalDates() {
  for (const time of document.querySelectorAll("time")) time.textContent = day.format(new Date(time.dateTime));
}

showLocalDates();
addEventListener("refreshed", showLocalDates);
