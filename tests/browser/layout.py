"""Checks of a page's layout. The scripts run in the page, and return what is wrong.

Places are measured from the top of the page, since Playwright scrolls whenever it has to retry a click.
"""

from pathlib import Path

LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text()

OUT_OF_VIEW = """() => [...document.querySelectorAll(".board, #status, #clock, #caption")].filter((element) => {
  scrollTo(0, 0);
  const box = element.getBoundingClientRect();
  return box.top < 0 || box.left < 0 || box.bottom > innerHeight + 1 || box.right > innerWidth;
}).map((element) => element.id || "the board")"""

# An upright phone, one on its side, a laptop at 200% zoom, and a desktop.
SCREENS = [(360, 540), (844, 340), (640, 360), (1280, 720)]


def place(locator):
    locator.wait_for()
    locator.page.evaluate("() => scrollTo(0, 0)")
    return locator.bounding_box()


# An element's letters from left to right, as they are drawn, without spaces or what only a screen reader gets.
AS_DRAWN = """(element) => {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const placed = [];
  while (texts.nextNode()) {
    if (texts.currentNode.parentElement.closest(".unseen")) continue;
    for (const { 0: letter, index } of texts.currentNode.data.matchAll(/\\S/g)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + 1);
      placed.push({ letter, left: range.getBoundingClientRect().left });
    }
  }
  return placed.sort((one, other) => one.left - other.left).map(({ letter }) => letter).join("");
}"""
