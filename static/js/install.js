// Registers the service worker. Only https and localhost have one, and a browser may refuse it. The site works without.

// It is in no hurry, and when a whole school arrives at once their pages should come first.
const PAUSE_MS = 3000;

function register() {
  const { lang, dataset } = document.documentElement;
  // Its address changes whenever it does, so a browser need not ask for it again with every page.
  const address = `/worker.js?edition=${dataset.edition}-${lang}`;
  navigator.serviceWorker?.register(address, { updateViaCache: "all" }).catch(() => {});
}

setTimeout(register, PAUSE_MS);
addEventListener("click", register, { once: true });
