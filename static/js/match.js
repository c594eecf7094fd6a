// The match page: sends the form's fields, and shows whatever the server answers.

import { showTitle } from "./attention.js";
import { Board } from "./board.js";
import { showClock } from "./clock.js";
import { closeDialogs, closeStaleQuestion, openDialog } from "./dialogs.js";
import { followEnding } from "./ending.js";
import { reloadAsSomeoneElse } from "./identity.js";
import { followPointer, hasLeads, isRuledOut, showLead } from "./leads.js";
import { connect } from "./live.js";
import "./notify.js";
import { patch } from "./patch.js";
import { showReaction } from "./reactions.js";
import { fetchJson, post } from "./requests.js";
import { Sighting } from "./seen.js";
import { play } from "./sound.js";
import { holdBack, letSettle, SETTLING_MS } from "./taps.js";

const REPLY_MS = 5000;
const STYLED_BY = ["status", "mover", "canMove", "isOpening", "clockFor", "outcome", "winner"];
const byId = (id) => document.getElementById(id);
const page = byId("match");
const form = byId("play");
const text = page.dataset;
const board = new Board(byId("board"));

let state = JSON.parse(byId("state").textContent);
let versionWhenAsked = state.version;
let wasHidden = false;
let pending = null;
let requests = 0;
let lastPlayed = { cell: null, at: 0 };

const sighting = new Sighting((fields) => {
  const asked = state.version;
  if (connection.send(fields)) return;
  post(form.getAttribute("action"), fields).then((update) => apply(update, asked), () => {});
});
const connection = connect({
  path: text.socket,
  question: () => ({ version: state.version }),
  poll: async (signal) => {
    const asked = state.version;
    const update = await fetchJson(`${text.updates}&version=${asked}${document.hidden ? "&hidden" : ""}`, { signal });
    if (update.error) throw new Error(update.error.code);
    apply(update, asked);
    sighting.report(state);
  },
  onOpen: () => ([versionWhenAsked, wasHidden] = [state.version, false]),
  onMessage: (message) => {
    reportVisibility();
    if (message.reaction) return showReaction(message, state.marks);
    if (message.version > state.version) return connection.ask(); // A heartbeat, after a message that was lost.
    apply(message, versionWhenAsked);
    sighting.report(state);
    if ("reply" in message) settle(message.reply, complaint(message.error));
    else if (message.error) say("alert", message.error.message);
  },
  onReachable: (isReachable) => say("connection", isReachable ? "" : text.reconnecting),
});
showClock(state.msLeft);
showTab();
document.addEventListener("visibilitychange", reportVisibility);
followEnding(state);
if (byId("instead")) setTimeout(() => byId("instead")?.classList.remove("not-yet"), byId("instead").dataset.ms);

// Alerts are sent only while the match is out of view.
function reportVisibility() {
  if (document.hidden !== wasHidden && connection.send({ hidden: document.hidden })) wasHidden = document.hidden;
}

function showTab() {
  showTitle([state.title, text.siteName].filter(Boolean).join(" · "), (state.canMove || Boolean(state.isUnseen && state.mover)) && state.marks.length === 1);
}

function say(id, message = "") {
  if (byId(id).textContent !== message) byId(id).textContent = message;
}

// A move that was sent twice has done what was meant.
function complaint(error) {
  return error?.code === "repeat" ? "" : error?.message;
}

function buttonIds() {
  return [...document.querySelectorAll(".actions .buttons > *, #menu > *")].map((button) => button.id);
}

function apply(update, asked) {
  if (!update.state) return;
  if ("since" in update) {
    // A difference fits one version only. Asking brings the whole board.
    if (update.since !== state.version) return connection.ask();
  } else if (update.state.version < state.version && asked !== state.version) {
    return; // Overtaken on its way. Otherwise the server is right even when it is older, as after a restore.
  }
  const before = state;
  state = update.state;
  if (state.turnToken !== before.turnToken || state.mover !== before.mover) {
    board.clear("selected", "hint");
    if (state.moves < before.moves) lastPlayed.cell = null;
    showLead();
    say("notice");
    say("alert");
    announce(before);
  }
  const [shownBefore, wasLent] = [buttonIds(), byId("take-seat-back")];
  patch(update.html);
  holdBack(buttonIds().filter((id) => !shownBefore.includes(id)));
  if (state.offerToken !== before.offerToken) {
    holdBack(["do-accept"]); // It now means something else.
    say("alert");
  }
  closeStaleQuestion();
  if (!wasLent && byId("take-seat-back")) {
    byId("ask-device").close();
    say("notice", text.seatLent);
  }
  form.elements.turn.value = state.turnToken;
  form.elements.game.value = state.game;
  form.elements.offer.value = state.offerToken;
  for (const name of STYLED_BY) {
    if (name in state) page.dataset[name] = state[name];
    else delete page.dataset[name];
  }
  showTab();
  showClock(state.msLeft);
  followEnding(state, before);
  if (state.outcome !== before.outcome) onNewOutcome();
  if (state.marks !== before.marks) reloadAsSomeoneElse();
  if (state.status !== before.status) onNewStatus(before.status);
  if (state.hasMoved && !before.hasMoved && state.marks) location.reload(); // Which leads to the other match.
  if (state.rematch && !before.rematch) location.assign(byId("to-rematch").href);
}

function announce(before) {
  if (state.game === before.game && state.moves < before.moves) say("announcer", text.takenBack);
  else if (state.turnToken !== before.turnToken) say("announcer", state.lastMove);
  if (state.turnToken !== before.turnToken && state.moves && !state.outcome) play("move");
}

// A game has ended or begun, which the menu must not hide.
function onNewOutcome() {
  if (byId("ask-more").open) letSettle();
  byId("ask-more").close();
  say("notice");
  if (!state.rematch) play(state.outcome);
}

function onNewStatus(previous) {
  if (state.status !== "playing") byId("to-device")?.remove();
  if (previous !== "waiting") return;
  // A visitor may have joined in another tab, and this socket would not know them.
  if (byId("join")) connection.reconnect();
  if (byId("notify")) byId("notify-home").append(byId("notify"));
  byId("invitation")?.remove();
  byId("welcome")?.remove();
  byId("ask-more").close();
  letSettle();
  if (state.status === "playing") play("join");
}

// One action at a time. It is sent once, and either answered or visibly withdrawn.
async function send(button) {
  const body = new URLSearchParams(new FormData(form));
  body.set(button.name, button.value);
  const id = ++requests;
  const asked = state.version;
  pending = { id, version: asked, timer: setTimeout(() => settle(id, state.version === asked ? text.lost : ""), REPLY_MS) };
  const { csrfmiddlewaretoken, ...fields } = Object.fromEntries(body);
  if (connection.send({ ...fields, id })) return;
  try {
    // Not form.action, which is shadowed by the buttons of that name.
    const update = await fetchJson(form.getAttribute("action"), { method: "POST", body });
    apply(update, asked);
    settle(id, complaint(update.error));
  } catch {
    settle(id, text.lost);
  }
}

function settle(id, error) {
  if (pending?.id !== id) return;
  clearTimeout(pending.timer);
  pending = null;
  board.clear("pending");
  say("alert", error);
}

async function askForHint(button) {
  button.setAttribute("aria-busy", "true");
  try {
    const hint = await post(button.formAction);
    if (hint.error) say("alert", hint.error.message);
    if (hint.turnToken !== state.turnToken) return;
    board.flag(board.cell(...hint.cell.split(",")), "hint");
    say("notice", hint.message);
  } catch {
    say("alert", text.lost);
  } finally {
    button.removeAttribute("aria-busy");
  }
}

async function askForSeatLink(button) {
  button.setAttribute("aria-busy", "true");
  try {
    const answer = await post(button.form.action);
    if (answer.error) return say("alert", answer.error.message);
    byId("seat-link").innerHTML = answer.html;
    openDialog("device");
  } catch {
    say("alert", text.lost);
  } finally {
    button.removeAttribute("aria-busy");
  }
}

function pressCell(cell, click) {
  if (cell === lastPlayed.cell && click.timeStamp - lastPlayed.at < SETTLING_MS) return; // A double tap.
  if (state.canMove && board.isFree(cell) && !isRuledOut(cell, state.leads)) {
    if (board.needsConfirming(cell, click, hasLeads)) {
      board.flag(cell, "selected", state.mover);
      return say("notice", `${showLead(cell, state.leads)} ${text.confirm}`.trim());
    }
    board.flag(cell, "pending", state.mover);
    lastPlayed = { cell, at: click.timeStamp };
  }
  send(cell);
}

followPointer(byId("board"), (cell) => say("notice", showLead(cell, state.leads)));

document.addEventListener("click", (click) => {
  const button = click.target.closest("button");
  if (button?.type !== "submit" || (button.form !== form && button.id !== "to-device")) return;
  click.preventDefault();
  // The reply to a move may trail the board that shows it, and must not swallow the next one.
  if (pending && pending.version !== state.version) settle(pending.id);
  if (pending || button.matches("[aria-disabled]:not([data-fresh]), [aria-busy]")) return;
  closeDialogs();
  say("alert");
  if (button.id === "to-device") askForSeatLink(button);
  else if (button.id === "do-hint") askForHint(button);
  else if (button.name === "cell") pressCell(button, click);
  else send(button);
});
