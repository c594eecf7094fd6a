// The match page's dialogs. Without a script, the server shows the same ones.

import { holdBack } from "./taps.js";

export function openDialog(name) {
  const dialog = document.getElementById(`ask-${name}`);
  closeDialogs();
  dialog.showModal();
  holdBack([...dialog.querySelectorAll("[form=play]")].map((button) => button.id));
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

// A question goes when the button that asked it does.
export function closeStaleQuestion() {
  const dialog = document.querySelector("dialog[open]:has([form=play])");
  if (dialog && !document.getElementById(dialog.id.replace("ask-", "do-"))) dialog.close();
}

document.getElementById("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter.name) openDialog(event.submitter.value);
  else closeDialogs();
});

// A press beside the menu puts it away.
document.getElementById("ask-more").addEventListener("click", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (target.matches("dialog") && (clientX < left || clientX > right || clientY < top || clientY > bottom)) target.close();
});

// One may have been asked for before this script arrived.
const opened = document.querySelector("dialog[open]");
if (opened) {
  for (const element of document.querySelectorAll("[inert]")) element.inert = false;
  opened.close();
  opened.showModal();
  history.replaceState(null, "", document.getElementById("ask").action);
}
