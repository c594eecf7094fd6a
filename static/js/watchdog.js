// Loads the page again if one of its scripts or styles is lost or never comes. games/http/scripts.py puts this in
// every page, without the lines that are comments.
{
  const PATIENCE_MS = 10000;
  const LONGEST_PAUSE_MS = 30000;
  let isLost = false;
  let hasTyped = false;

  // The count is kept with the history entry, which outlasts a reload and needs no permission.
  const loadAgain = () => {
    if (isLost) return;
    isLost = true;
    const tries = history.state?.tries ?? 0;
    history.replaceState({ tries: tries + 1 }, "");
    const pause = Math.min(LONGEST_PAUSE_MS, 500 * 2 ** tries) * (1 + Math.random());
    // A form works without scripts, and a reload would empty it.
    setTimeout(() => hasTyped || location.reload(), pause);
  };

  // A slow line gets longer each time, so that it is not cut off for ever.
  const deadline = setTimeout(loadAgain, PATIENCE_MS * (1 + (history.state?.tries ?? 0)));
  addEventListener("input", (event) => (hasTyped ||= event instanceof InputEvent));
  addEventListener("error", ({ target }) => target.matches?.("script[src^='/'], [rel=stylesheet][href^='/']") && loadAgain(), true);
  // It comes once every script has run or failed.
  addEventListener("DOMContentLoaded", () => {
    clearTimeout(deadline);
    if (!isLost && history.state?.tries) history.replaceState(null, "");
  });
}
