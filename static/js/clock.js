// Shows the server's clock. It counts down from a duration, so this device's own time of day never matters.

const SHORT_SECONDS = 5;
const face = document.getElementById("clock");
let timer;

export function showClock(msLeft) {
  if (!face) return;
  clearInterval(timer);
  face.textContent = "";
  if (msLeft === null) return;
  const end = performance.now() + msLeft;
  const tick = () => {
    const seconds = Math.max(0, Math.ceil((end - performance.now()) / 1000));
    face.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    face.classList.toggle("short", seconds <= SHORT_SECONDS);
  };
  tick();
  timer = setInterval(tick, 200);
}
