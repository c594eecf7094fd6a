// "Copy link", and the system's share sheet where there is one.

const DONE_MS = 2000;
document.documentElement.classList.toggle("can-share", "share" in navigator);

// A plain-http address on a home network has no clipboard API.
function copyBySelecting(text, beside) {
  const holder = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  beside.after(holder);
  holder.select();
  holder.setSelectionRange(0, text.length); // For iOS.
  const isCopied = document.execCommand("copy");
  holder.remove();
  beside.focus({ preventScroll: true });
  return isCopied;
}

export async function copy(button, link) {
  const { done } = button.dataset;
  const isCopied = copyBySelecting(link, button) || (await navigator.clipboard?.writeText(link).then(() => true, () => false));
  if (!isCopied) return prompt(button.textContent, link);
  const label = button.textContent;
  if (label === done) return;
  button.style.minWidth = `${button.offsetWidth}px`;
  button.textContent = done;
  setTimeout(() => (button.textContent = label), DONE_MS);
}

addEventListener("click", ({ target }) => {
  const address = target.dataset?.copy ?? target.dataset?.share;
  if (!address) return;
  const url = new URL(address, target.closest("[data-origin]")?.dataset.origin).href;
  if (target.dataset.copy || !navigator.share) return copy(target, url);
  // It is rejected when the sheet is dismissed, or is already open.
  navigator.share({ url }).catch(() => {});
});
