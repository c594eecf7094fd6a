// Dates in the reader's own time zone, and "3 hr. ago" that keeps up with the time.
const UNITS = { day: 86400, hour: 3600, minute: 60 };
const language = `${document.documentElement.lang}-u-nu-latn`; // The same digits as the board has.
const day = new Intl.DateTimeFormat(language, { dateStyle: "medium" });
const minute = new Intl.DateTimeFormat(language, { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
const relative = new Intl.RelativeTimeFormat(language, { style: "short", numeric: "auto" });

function ago(moment, isDeadline) {
  const seconds = (moment - Date.now()) / 1000;
  const unit = Object.keys(UNITS).find((name) => Math.abs(seconds) >= UNITS[name]);
  return unit ? relative.format(Math.trunc(seconds / UNITS[unit]), unit) : relative.format(isDeadline ? Math.max(0, Math.trunc(seconds)) : 0, "second");
}

function showTimes(which = "time") {
  for (const time of document.querySelectorAll(which)) {
    const moment = new Date(time.dateTime);
    time.textContent = time.matches(".ago") ? ago(moment, time.matches(".deadline")) : (time.matches(".exact") ? minute : day).format(moment);
  }
}

showTimes();
addEventListener("refreshed", () => showTimes());
setInterval(showTimes, 30000, "time");
setInterval(showTimes, 1000, "time.deadline");
