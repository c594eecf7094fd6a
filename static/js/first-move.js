// Keeps home's large board, and the ticks beside the levels, in step with the board that is chosen.
import { Board } from "./board.js";
import { patch } from "./patch.js";

const ANSWER_MS = 10000;
const form = document.getElementById("start");
const drawn = () => document.getElementById("first-move");
let wanted = "";

new Board(drawn().querySelector("table"));

// In the words of a link that fills the form in.
function chosenBoard() {
  const { board, size, win } = form.elements;
  const isVariant = board.value && !board.value.includes(",");
  return String(new URLSearchParams(isVariant ? { variant: board.value } : { size: size.value, win: win.value }));
}

async function follow() {
  const query = (wanted = chosenBoard());
  drawn().inert = true; // It is not the board that a press would start.
  const response = await fetch(`/?${query}`, { signal: AbortSignal.timeout(ANSWER_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("first-move");
  if (query !== wanted || !fresh) return;
  const fault = page.querySelector("#start .error");
  if (fault) return drawn().querySelector("p").replaceChildren(fault.textContent);
  drawn().replaceWith(fresh);
  new Board(fresh.querySelector("table"));
  patch([...page.querySelectorAll("[id^=passed-]")].map((tick) => tick.outerHTML).join(""));
}

function followIfChanged() {
  const isShown = drawn().offsetWidth > 0 || document.querySelector(".progress");
  if (isShown && chosenBoard() !== wanted) follow().catch(() => (wanted = ""));
}

// A browser may have put earlier choices back, as after going Back.
if (form.querySelector("[name=board][checked]:checked")) wanted = chosenBoard();
form.addEventListener("input", followIfChanged);
for (const event of ["pageshow", "resize"]) addEventListener(event, followIfChanged);
