() => {
  const top = document.querySelector("dialog[open]") ?? document.body;
  const width = document.documentElement.clientWidth;
  const isHidden = (element) =>
    element.closest(".unseen, details:not([open]) > :not(summary), option, script, template, noscript") ||
    getComputedStyle(element).clipPath === "inset(50%)" ||
    getComputedStyle(element).opacity === "0" ||
    getComputedStyle(element).visibility === "hidden";

  // Each line of text, and each thing that is drawn or pressed.
  const things = [];
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const range = document.createRange();
    range.selectNodeContents(walker.currentNode);
    const name = walker.currentNode.data.trim();
    const element = walker.currentNode.parentElement;
    const isShortened = getComputedStyle(element).textOverflow === "ellipsis" && element.closest("#to-me");
    if (name) things.push(...[...(isShortened ? element : range).getClientRects()].map((box) => ({ name, element, box, isText: true })));
  }
  for (const element of top.querySelectorAll("button, .button, input, select, .mark, .board, .qr, .qr svg, .picture")) {
    things.push({ name: element.outerHTML.slice(0, 60), element, box: element.getBoundingClientRect() });
  }
  const shown = things.filter(({ element, box }) => box.width > 1 && box.height > 1 && !isHidden(element));

  const faults = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
  for (const { name, element, box, isText } of shown) {
    const frame = element.parentElement.closest(".board td, .qr, .seat, .card") ?? (isText && element.closest("button, .button"));
    const { left, right } = ((isText && element.closest("button, .button")) || frame || top).getBoundingClientRect();
    const slack = element.closest(".board") ? box.width * 0.1 : 1;
    if (!element.closest(".scrolls") && (box.left < Math.max(0, left) - slack || box.right > Math.min(width, right) + slack)) {
      faults.push(`${name} sticks out`);
    }
  }
  const outside = shown.filter(({ element }) => !element.closest("#board, .numbers"));
  for (const [index, one] of outside.entries()) {
    for (const other of outside.slice(index + 1)) {
      if (one.element.contains(other.element) || other.element.contains(one.element)) continue;
      const across = Math.min(one.box.right, other.box.right) - Math.max(one.box.left, other.box.left);
      const down = Math.min(one.box.bottom, other.box.bottom) - Math.max(one.box.top, other.box.top);
      // A line's box is taller than its letters.
      if (across > 2 && down > 0.3 * Math.min(one.box.height, other.box.height)) faults.push(`${one.name} overlaps ${other.name}`);
    }
  }
  return faults;
}
