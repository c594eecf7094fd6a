// The board under fingers and keys. It knows no rules: the server judges every move.

const FINGERTIP_PX = 40;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  #table;
  #tabStop = null;
  #isTouch = false;

  constructor(table) {
    this.#table = table;
    for (const cell of table.querySelectorAll("button")) cell.tabIndex = -1;
    this.#makeTabStop(this.cell(0, 0));
    table.addEventListener("focusin", (event) => this.#makeTabStop(event.target));
    table.addEventListener("keydown", (event) => this.#onKey(event));
    table.addEventListener("pointerdown", (event) => (this.#isTouch = event.pointerType !== "mouse"));
  }

  cell(row, column) {
    return document.getElementById(`cell-${row}-${column}`);
  }

  // Where cells are smaller than a fingertip, or there is something to see first, a first touch only selects.
  needsConfirming(cell, click, hasPreview) {
    const isNeeded = hasPreview || cell.offsetWidth < FINGERTIP_PX;
    return this.#isTouch && click.detail > 0 && isNeeded && !cell.hasAttribute("data-selected");
  }

  isFree(cell) {
    return cell.classList.contains("free");
  }

  // Flags one cell as "pending", "selected" or "hint", with a faint mark if one is given.
  flag(cell, name, mark) {
    this.clear("selected", "hint");
    cell.toggleAttribute(`data-${name}`, true);
    if (mark) this.draw(cell, mark);
  }

  // Without a mark, it empties the cell.
  draw(cell, mark) {
    cell.replaceChildren(mark ? document.getElementById(`mark-${mark}`).content.querySelector("svg").cloneNode(true) : "");
  }

  clear(...names) {
    for (const name of names) {
      for (const cell of this.#table.querySelectorAll(`[data-${name}]`)) {
        cell.removeAttribute(`data-${name}`);
        if (this.isFree(cell)) cell.replaceChildren();
      }
    }
  }

  #makeTabStop(cell) {
    if (this.#tabStop) this.#tabStop.tabIndex = -1;
    this.#tabStop = cell;
    cell.tabIndex = 0;
  }

  #onKey(event) {
    if (event.altKey || event.metaKey) return;
    const [row, column] = event.target.value.split(",").map(Number);
    const last = this.#table.rows.length - 1;
    let target;
    if (event.key in STEPS) target = [row + STEPS[event.key][0], column + STEPS[event.key][1]];
    else if (event.key === "Home") target = [event.ctrlKey ? 0 : row, 0];
    else if (event.key === "End") target = [event.ctrlKey ? last : row, last];
    else return;
    event.preventDefault();
    this.cell(...target)?.focus();
  }
}
