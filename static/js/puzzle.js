// A puzzle's or a lesson's page: sends the form's fields, and shows whatever the server answers.
import { Board } from "./board.js";
import { followPointer, hasLeads, isRuledOut, showLead } from "./leads.js";
import { patch } from "./patch.js";
import { fetchJson } from "./requests.js";
import { copy } from "./share.js";
import { letSettle, SETTLING_MS } from "./taps.js";
import { isAboutToday, tellZone } from "./zone.js";

const byId = (id) => document.getElementById(id);
const page = byId("puzzle");
const form = byId("play");
const address = form.getAttribute("action"); // Not form.action, which is shadowed by the buttons of that name.
const isDaily = "day" in page.dataset;
const board = new Board(byId("board"));

let state = JSON.parse(byId("state").textContent);
let isSending = false;
let lastPlayed = { cell: null, at: 0 };

function say(id, message = "") {
  if (byId(id).textContent !== message) byId(id).textContent = message;
}

function show(answer) {
  say("alert", answer.error?.message);
  if (!answer.state) return;
  state = answer.state;
  patch(answer.html);
  form.elements.turn.value = state.turn;
  page.dataset.phase = state.phase;
  page.dataset.outcome = state.outcome;
  page.dataset.canMove = state.phase === "playing";
  board.clear("selected");
  say("notice", showLead());
}

async function send(button) {
  const body = new URLSearchParams(new FormData(form));
  body.set(button.name, button.value);
  isSending = true;
  try {
    show(await fetchJson(address, { method: "POST", body }));
  } catch {
    if (!(await catchUp())) say("alert", page.dataset.lost);
  } finally {
    isSending = false;
    board.clear("pending");
  }
}

// Another tab may have played on, or only an answer was lost. Returns whether the board has changed.
async function catchUp() {
  const asked = state;
  const answer = await fetchJson(address).catch(() => ({}));
  const isNews = state === asked && Boolean(answer.state) && answer.state.turn !== state.turn;
  if (isNews) show(answer);
  return isNews;
}

// Returns whether the press is to be sent.
function takeCell(cell, click) {
  if (cell === lastPlayed.cell && click.timeStamp - lastPlayed.at < SETTLING_MS) return false; // A double tap.
  if (state.phase !== "playing") return state.phase === "missed";
  if (!board.isFree(cell) || isRuledOut(cell, state.leads)) return true; // The server says why not.
  if (board.needsConfirming(cell, click, hasLeads)) {
    board.flag(cell, "selected", "X");
    say("notice", `${showLead(cell, state.leads)} ${page.dataset.confirm}`.trim());
    return false;
  }
  board.flag(cell, "pending", "X");
  lastPlayed = { cell, at: click.timeStamp };
  return true;
}

form.addEventListener("click", (click) => {
  const button = click.target.closest("button");
  if (!button) return;
  if (button.id === "share") return copy(button, button.dataset.line);
  const isToBeSent = !isSending && !button.hasAttribute("aria-disabled") && (button.name !== "cell" || takeCell(button, click));
  // A first press makes a guest, whom the whole page must learn of. So the browser sends that one itself.
  if (isToBeSent && !("hasPlayer" in page.dataset)) return;
  click.preventDefault();
  if (isToBeSent) send(button);
});

followPointer(byId("board"), (cell) => say("notice", showLead(cell, state.leads)));

document.addEventListener("visibilitychange", () => {
  if (document.hidden || isSending) return;
  tellZone();
  if (isDaily && !state.isUnderWay && !isAboutToday(page)) location.replace(location.pathname);
  else catchUp();
});

// If a first press has brought this page, the second half of a double tap may still be on its way.
if (state.turn === 1) letSettle();
if (tellZone() && isDaily && !isAboutToday(page)) location.reload();
