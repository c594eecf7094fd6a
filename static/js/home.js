import "./board-choice.js";
import "./first-move.js";
import "./open-games.js";
import { carryName } from "./typed-name.js";

const form = document.getElementById("start");
const { name, partner } = form.elements;

// Enter presses "Play a friend", except in this field.
document.getElementById("enter").remove();
partner.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit(form.querySelector('[value="screen"]'));
});

document.getElementById("lobby").addEventListener("click", ({ target }) => target.closest("a") && carryName(name));
document.getElementById("go").addEventListener("submit", () => carryName(name));
