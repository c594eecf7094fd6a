import "./board-choice.js";
import { connect } from "./live.js";
import { patch } from "./patch.js";

const form = document.getElementById("start");
const { partner } = form.elements;

// Enter presses "Play a friend", except in this field.
document.getElementById("enter").remove();
partner.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit(form.querySelector('[value="screen"]'));
});

connect({
  path: form.dataset.socket,
  poll: async (signal) => {
    const response = await fetch(document.getElementById("open-games").dataset.url, { signal });
    if (response.ok) patch(await response.text());
  },
  onMessage: ({ html }) => html && patch(html),
});
