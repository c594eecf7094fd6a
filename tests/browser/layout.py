"""Checks of a page's layout, as functions to run in it. Each returns what is wrong."""

from pathlib import Path

LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text()

# From the top of the page: a driver may have scrolled to press something, and a sticky board then moves along.
OUT_OF_VIEW = """() => [...document.querySelectorAll(".board, #status, #clock, #caption")].filter((element) => {
  scrollTo(0, 0);
  const box = element.getBoundingClientRect();
  return box.top < 0 || box.left < 0 || box.bottom > innerHeight + 1 || box.right > innerWidth;
}).map((element) => element.id || "the board")"""

# An upright phone, one on its side, a laptop at 200% zoom, and a desktop.
SCREENS = [(360, 540), (844, 340), (640, 360), (1280, 720)]
