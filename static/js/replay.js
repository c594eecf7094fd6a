// Steps through a finished game, or a winning line, without asking the server. It does ask about a line of one's own.
import { Board } from "./board.js";
import { isVisiting, overtake, visit } from "./visits.js";

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
// Whoever steps on at once is not kept waiting for best moves that they would never see.
const LINGER_MS = 200;
const page = document.querySelector(".replay");
const table = document.getElementById("board");
const board = new Board(table);
const read = () => JSON.parse(document.querySelector("#script-data script").textContent);
let shown = read();
let step = shown.step;
let lingering;

const lastStep = () => shown.first + shown.captions.length - 1;

function draw() {
  for (const shape of page.querySelectorAll("[data-from]")) {
    shape.toggleAttribute("hidden", step < shape.dataset.from || step > shape.dataset.to);
  }
  for (const note of page.querySelectorAll("[data-steps]")) note.hidden = !note.dataset.steps.split(" ").includes(String(step));
  for (const link of page.querySelectorAll("#moves [data-step]")) link.ariaCurrent = Number(link.dataset.step) === step ? "step" : null;
  for (const field of page.querySelectorAll("[data-is-step]")) field.value = step;
  page.querySelector(".cursor")?.setAttribute("transform", `translate(${step})`);
  drawCells();
  const caption = document.getElementById("caption");
  if (caption.textContent !== shown.captions[step - shown.first]) caption.textContent = shown.captions[step - shown.first];
  for (const link of document.querySelectorAll(".languages a")) {
    link.search = new URLSearchParams({ next: location.pathname + location.search });
  }
}

function drawCells() {
  const standing = shown.moves.filter(([, , , from, to]) => from <= step && step <= to);
  const held = new Map(standing.map(([, mark, cell, from]) => [String(cell), from === step ? `${mark} last` : mark]));
  for (const cell of table.querySelectorAll("button")) {
    const classes = held.get(cell.value) ?? "free";
    if (cell.className === classes) continue;
    const [row, column] = cell.value.split(",").map(Number);
    const mark = held.get(cell.value)?.[0];
    const words = { ROW: row + 1, COLUMN: column + 1, CONTENT: mark ?? table.dataset.empty };
    cell.className = classes;
    cell.setAttribute("aria-label", table.dataset.label.replace(/ROW|COLUMN|CONTENT/g, (word) => words[word]));
    board.draw(cell, mark);
  }
}

function show(wanted) {
  const before = step;
  step = Math.max(shown.first, Math.min(lastStep(), wanted));
  if (step === before) return;
  overtake();
  const address = new URL(location);
  address.searchParams.set("move", step);
  history.replaceState(null, "", address);
  document.getElementById("trouble").textContent = "";
  draw();
  clearTimeout(lingering);
  if (location.pathname.endsWith("/best/")) lingering = setTimeout(open, LINGER_MS, location.href);
}

function go(where) {
  show({ first: 0, previous: step - 1, next: step + 1, last: lastStep() }[where]);
}

async function open(address) {
  clearTimeout(lingering);
  if (!(await visit(address))) return;
  shown = read();
  step = shown.step;
  draw();
}

function showBoard() {
  page.querySelector(".board").scrollIntoView({ block: "nearest" });
}

page.addEventListener("click", (event) => {
  const strip = event.target.closest("#strip svg")?.getBoundingClientRect();
  if (strip) return show(Math.floor(((event.clientX - strip.left) / strip.width) * (lastStep() + 1)));
  const control = event.target.closest("[data-go], a[data-step], a[data-stays]");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if ("go" in control.dataset) return go(control.id);
  if ("step" in control.dataset) show(Number(control.dataset.step));
  else open(control.href);
  showBoard();
});

document.getElementById("explore").addEventListener("submit", (event) => {
  event.preventDefault();
  const { submitter } = event;
  const isCell = submitter.name === "cell";
  if (isCell && (isVisiting() || !board.isFree(submitter))) return;
  const query = new URLSearchParams(new FormData(event.target));
  if (isCell) query.set("cell", submitter.value);
  open(`${submitter.getAttribute("formaction") ?? location.pathname}?${query}`);
});

addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select")) return;
  event.preventDefault();
  go(KEYS[event.key]);
});

// The review has arrived. It leads to its finding, unless the reader has chosen a step.
addEventListener("refreshed", () => {
  if (!location.search) step = read().step;
  draw();
});
addEventListener("popstate", () => open(location.href));
addEventListener("pageshow", draw);
