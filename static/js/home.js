import "./board-choice.js";
import "./open-games.js";

const form = document.getElementById("start");
const { partner } = form.elements;

// Enter presses "Play a friend", except in this field.
document.getElementById("enter").remove();
partner.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit(form.querySelector('[value="screen"]'));
});
