// A press counts only for the button that it was meant for.

const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 24;
const FRESH_MS = 700;
export const SETTLING_MS = 700;
const freshUntil = new Map();
let previous = recall();

// The first half of a double tap can close a dialog, change the buttons or bring another page.
function isSecondHalf(tap, control) {
  if (!previous || (previous.isCell && tap.isCell)) return false;
  // The server knows a form that is sent twice. But an action has new tokens by then, and a plain button has no form.
  if (previous.control === control && control.name !== "action" && control.type !== "button") return false;
  const isSoon = Math.abs(tap.at - previous.at) < DOUBLE_TAP_MS; // The device's clock can be set back.
  return isSoon && Math.hypot(tap.x - previous.x, tap.y - previous.y) < SAME_SPOT_PX;
}

function onClick(click) {
  const control = click.target.closest?.("a, button");
  if (!control) return;
  // When it was made, which on a slow phone can be well before it is handled.
  const at = Date.now() - (performance.now() - click.timeStamp);
  const tap = { at, x: click.clientX, y: click.clientY, isCell: control.name === "cell" };
  const isPointer = click.detail > 0;
  // A key cannot be meant for another button, since focus never moves to one by itself.
  const isKey = click.isTrusted && !isPointer;
  if ((control.hasAttribute("data-fresh") && !isKey) || (isPointer && isSecondHalf(tap, control))) {
    click.preventDefault();
    click.stopPropagation();
  } else if (isPointer) {
    previous = { ...tap, control };
    remember(tap);
  }
}

addEventListener("click", onClick, { capture: true });

// Buttons that have just appeared ignore presses for a moment. Call this again if they have been redrawn meanwhile.
export function holdBack(ids = []) {
  for (const id of ids) {
    freshUntil.set(id, performance.now() + FRESH_MS);
    setTimeout(holdBack, FRESH_MS + 10);
  }
  for (const [id, until] of freshUntil) {
    const button = document.getElementById(id);
    const isFresh = performance.now() < until;
    if (!isFresh) freshUntil.delete(id);
    // One that is disabled for good needs no holding back.
    if (!button || (button.hasAttribute("aria-disabled") && !button.hasAttribute("data-fresh"))) continue;
    button.toggleAttribute("data-fresh", isFresh);
    if (isFresh) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
}

// The page has moved, so for a moment a press could land on something that was not meant.
export function letSettle() {
  const { classList } = document.querySelector("main");
  classList.add("settling");
  setTimeout(() => classList.remove("settling"), SETTLING_MS);
}

function recall() {
  try {
    return JSON.parse(sessionStorage.lastTap ?? null);
  } catch {
    return null; // Storage is blocked, so taps are compared within a page only.
  }
}

function remember(tap) {
  try {
    sessionStorage.lastTap = JSON.stringify(tap);
  } catch {
    // As above.
  }
}
