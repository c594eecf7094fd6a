// Keeps a page in step with who its browser is, and its language, which another tab can change.

const CHECK_MS = 500;
const LEAVING_MS = 10000;
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const cookie = (name) => document.cookie.match(new RegExp(`(?:^|; )${document.documentElement.dataset.cookies}_${name}=(\\w+)`))?.[1];
const who = () => `${cookie("who")} ${cookie("language")}`;
const whoAtLoad = who();
let isTypedIn = false;
let leftAt = -Infinity;

// Not while this page's own form is on its way, whose answer may be what changed things.
export function reloadAsSomeoneElse() {
  if (performance.now() - leftAt < LEAVING_MS) return;
  leftAt = performance.now();
  location.reload();
}

addEventListener("input", () => (isTypedIn = true));
addEventListener("submit", (event) => event.defaultPrevented || (leftAt = performance.now()));
addEventListener("pageshow", (event) => event.persisted && location.reload());
setInterval(() => who() === whoAtLoad || isTypedIn || reloadAsSomeoneElse(), CHECK_MS);

// Signing in changes the CSRF secret, and this page may have been rendered with the old one.
document.addEventListener("formdata", ({ formData }) => {
  const secret = cookie("csrftoken");
  const token = formData.get("csrfmiddlewaretoken");
  if (secret && token) formData.set("csrfmiddlewaretoken", withSecret(token, secret));
});

// Masks a secret as Django does. The page's own mask stays, since the server knows a second press by it.
function withSecret(token, secret) {
  const mask = token.slice(0, secret.length);
  const shifted = (letter, index) => LETTERS[(LETTERS.indexOf(letter) + LETTERS.indexOf(mask[index])) % LETTERS.length];
  return mask + [...secret].map(shifted).join("");
}
