// A name that was typed at home before joining someone is offered again by the page that follows.

const KEY = "typedName";

export function carryName(field) {
  if (field.value === field.defaultValue) return;
  try {
    sessionStorage[KEY] = field.value;
  } catch {
    // Storage is blocked, so it has to be typed again.
  }
}

try {
  const field = document.querySelector("[name=name][autocomplete=nickname]:not([readonly])");
  if (field && KEY in sessionStorage) field.value = sessionStorage[KEY];
  delete sessionStorage[KEY];
} catch {
  // As above.
}
