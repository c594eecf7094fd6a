// The server says how long the event would take, whenever the form changes.
import "./board-choice.js";
import { patch } from "./patch.js";

const PAUSE_MS = 250;
const ANSWER_MS = 10000;
const form = document.getElementById("start");
let timer;

async function advise() {
  const [asked, query] = [timer, new URLSearchParams(new FormData(form))];
  query.delete("csrfmiddlewaretoken");
  const response = await fetch(`${form.action}?${query}`, { signal: AbortSignal.timeout(ANSWER_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (asked === timer) patch(page.getElementById("advice").outerHTML);
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(() => advise().catch(() => {}), PAUSE_MS);
});
