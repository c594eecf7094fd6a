// Applies HTML from the server in place. Unchanged elements are left alone, so that focus stays where it is,
// a press that has begun still counts, strokes do not redraw, and a screen reader hears nothing twice.

export function patch(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const focused = document.activeElement;
  for (const fresh of [...template.content.children]) {
    const shown = document.getElementById(fresh.id);
    if (!shown) continue;
    for (const { name, value } of fresh.attributes) {
      if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
    }
    if (squeezed(shown) !== squeezed(fresh)) patchChildren(shown, fresh);
  }
  if (focused && !focused.isConnected) {
    // Never another button or a cell, which a second Enter would press.
    const successor = document.getElementById(focused.id) ?? document.querySelector("main [role=status]");
    successor?.focus({ preventScroll: true });
  }
}

// Nodes are paired by position, so those after one that comes or goes may be replaced.
function patchChildren(shown, fresh) {
  const shownNodes = [...shown.childNodes];
  for (const wanted of [...fresh.childNodes]) {
    const node = shownNodes.shift();
    if (!node) shown.append(wanted);
    else if (isSameApartFromChildren(node, wanted)) patchChildren(node, wanted);
    else node.replaceWith(wanted);
  }
  for (const node of shownNodes) node.remove();
}

function isSameApartFromChildren(one, other) {
  return one.cloneNode().isEqualNode(other.cloneNode());
}

function squeezed(element) {
  return element.innerHTML.trim();
}
