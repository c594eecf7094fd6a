// Shows the server's clock. It counts down from a duration, so this device's own time of day never matters.

const SHORT_SECONDS = 5;
const inUnits = (unit) => new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit, numberingSystem: "latn" }).format;
const [daysOf, hoursOf, minutesOf] = ["day", "hour", "minute"].map(inUnits);
let timer;

export function spell(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  const hours = Math.floor(minutes / 60);
  const parts = hours < 48 ? [hoursOf(hours), minutesOf(minutes % 60)] : [daysOf(Math.floor(hours / 24)), hoursOf(hours % 24)];
  return parts.map((part) => part.replace(" ", "\u00a0")).join(" ");
}

function show(seconds) {
  for (const face of document.querySelectorAll(".clock")) {
    face.textContent = seconds === null ? "" : spell(seconds);
    face.classList.toggle("short", seconds !== null && seconds <= SHORT_SECONDS);
    face.classList.toggle("hours", seconds >= 3600);
  }
}

export function showClock(msLeft) {
  clearInterval(timer);
  if (msLeft === null) return show(null);
  const end = performance.now() + msLeft;
  const tick = () => show(Math.max(0, Math.ceil((end - performance.now()) / 1000)));
  tick();
  timer = setInterval(tick, 200);
}
