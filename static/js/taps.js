// The first half of a double tap can change the buttons. The second must not press whichever has taken their place.

const DOUBLE_TAP_MS = 450;
const SAME_SPOT_PX = 24;

export function ignoreDoubleTaps(area) {
  let previous = null;
  const isRepeat = (tap) =>
    tap.target.id !== previous.target.id &&
    tap.timeStamp - previous.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(tap.clientX - previous.clientX, tap.clientY - previous.clientY) < SAME_SPOT_PX;

  area.addEventListener("click", (click) => {
    if (!click.detail) return; // From the keyboard.
    if (previous && isRepeat(click)) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      previous = click;
    }
  });
}
