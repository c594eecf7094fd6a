// A button that stays pressed, on every page of this browser.
export function rememberedToggle(button, name) {
  const isPressed = () => button.getAttribute("aria-pressed") === "true";
  try {
    button.setAttribute("aria-pressed", localStorage[name] === "true");
  } catch {
    // Storage is blocked, so the choice lasts for this page only.
  }
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isPressed());
    try {
      localStorage[name] = isPressed();
    } catch {
      // As above.
    }
  });
  return isPressed;
}
