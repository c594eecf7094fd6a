// Goes to another address of the same page without loading it afresh, by replacing each of its parts.
import { patch } from "./patch.js";

const ANSWER_MS = 20000;
const main = document.querySelector("main");
let newest = null;

export function isVisiting() {
  return newest !== null;
}

// Whatever is on its way is no longer wanted.
export function overtake() {
  newest?.abort();
  newest = null;
  main.removeAttribute("aria-busy");
}

// Returns whether the page now shows that address.
export async function visit(address) {
  overtake();
  const own = (newest = new AbortController());
  const deadline = setTimeout(() => own.abort(), ANSWER_MS);
  main.setAttribute("aria-busy", "true");
  const { url, parts } = await fetchParts(address, own.signal).catch(() => ({ parts: [] }));
  clearTimeout(deadline);
  if (newest !== own) return false;
  overtake();
  if (!parts.length) {
    location.assign(address); // The browser, or the server's own page, then says what is wrong.
    return false;
  }
  patch(parts.map((part) => part.outerHTML).join(""));
  // A press that was refused is not redirected, and leaves the address as it is.
  if (url !== location.href && !new URL(url).searchParams.has("cell")) history.pushState(null, "", url);
  return true;
}

async function fetchParts(address, signal) {
  const response = await fetch(address, { signal });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { url: response.url, parts: [...page.querySelectorAll("[data-part]")] };
}
