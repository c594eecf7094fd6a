// What every page does.
import "./attention.js";
import "./identity.js";
import "./later.js";
import "./live.js";
import "./share.js";
import "./summons.js";
import "./taps.js";
import "./times.js";

// Only https and localhost have one, and a browser may refuse it. The site works without.
// Its address changes whenever it does, so a browser need not ask for it again with every page.
const { lang, dataset } = document.documentElement;
navigator.serviceWorker?.register(`/worker.js?edition=${dataset.edition}-${lang}`, { updateViaCache: "all" }).catch(() => {});
