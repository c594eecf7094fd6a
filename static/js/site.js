// What every page does.

import "./identity.js";
import "./share.js";
import "./taps.js";

const day = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });
for (const time of document.querySelectorAll("time")) time.textContent = day.format(new Date(time.dateTime));
